//! Which rules a feature or a protocol version that dat does not know could change.

use super::Levels;
use super::log::is_unknown;
use crate::diagnostic::codes::{data, features, files, log, metadata, upkeep};
use crate::diagnostic::{Code, Severity};
use crate::protocol::features::{LISTING_READER, LISTING_WRITER, Protocol};

/// The rules that a client relies on to find out which features a table has, so that none can change them.
const BEFORE_ANY_FEATURE: [Code; 4] =
    [log::NO_LOG, log::UNOPENABLE_COMMIT, log::BAD_JSON, metadata::BAD_PROTOCOL];

/// The rules that bind only writers, with those under them. A feature that readers need not know can change
/// no other, because every reader must still get the right rows.
const FOR_WRITERS: [Code; 13] = [
    log::APPEND_ONLY,
    metadata::FEATURE_CONFLICT,
    metadata::BAD_COLUMN_METADATA,
    metadata::MAX_COLUMN_ID,
    files::MISSING_STATS,
    files::VECTORS_OFF,
    upkeep::BAD_CHECKSUM,
    upkeep::CHECKPOINT_COLUMNS,
    features::FEATURES,
    data::BROKEN_CONSTRAINT,
    data::WRONG_GENERATED,
    data::WRONG_IDENTITY,
    data::BAD_SQL,
];

/// What the table's protocols have asked for that dat does not know.
#[derive(Default)]
pub struct UnknownRules(Vec<UnknownDemand>);

struct UnknownDemand {
    /// What messages call it.
    name: String,
    /// The code under which it is reported.
    code: Code,
    binds_readers: bool,
}

impl UnknownRules {
    /// Takes note of a `protocol` action.
    pub fn note(&mut self, protocol: &Protocol) {
        let (reader, writer) = (protocol.min_reader_version, protocol.min_writer_version);
        if reader > LISTING_READER {
            self.add(format!("reader version {reader}"), metadata::UNKNOWN_VERSION, true);
        }
        if writer > LISTING_WRITER {
            self.add(format!("writer version {writer}"), metadata::UNKNOWN_VERSION, false);
        }
        for (names, binds_readers) in [(&protocol.reader_features, true), (&protocol.writer_features, false)]
        {
            if let Some(name) = names.iter().flatten().find(|name| is_unknown(name)) {
                self.add(format!("the feature `{name}`"), metadata::UNKNOWN_FEATURE, binds_readers);
            }
        }
    }

    /// Keeps the first demand of each kind.
    fn add(&mut self, name: String, code: Code, binds_readers: bool) {
        if !self.0.iter().any(|known| known.code == code && known.binds_readers == binds_readers) {
            self.0.push(UnknownDemand { name, code, binds_readers });
        }
    }

    /// Why breaking the rule of a code proves nothing, if it does not. A user who has lowered the warning for
    /// a demand to `info` has vouched that it changes no rule.
    pub fn doubt_about(&self, code: Code, levels: &Levels) -> Option<String> {
        let is_for_writers = code.is_under_any(&FOR_WRITERS);
        for demand in &self.0 {
            let is_vouched_for = levels.clamp(demand.code, demand.code.severity) == Severity::Info;
            let may_change = is_for_writers || (demand.binds_readers && !BEFORE_ANY_FEATURE.contains(&code));
            if may_change && !is_vouched_for {
                return Some(format!("{} may change the rule", demand.name));
            }
        }
        None
    }
}
