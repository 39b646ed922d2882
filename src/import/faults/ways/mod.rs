//! The edits that may give the spec's table a fault of a given code at a given site. The nearest come first.
//!
//! Their text comes from this module, from the built table and from the history that the spec tells. The one
//! exception is a site's `logged_value`, which a masked import does not have.

mod commits;
mod data_files;
mod definition;
mod edits;
mod summaries;

use super::carried::FaultEdit;
use super::sites::FaultSite;
use super::twins::BuiltLog;
use crate::diagnostic::Code;
use crate::diagnostic::codes::{data, features, files, log, metadata, upkeep};
use commits::{in_changes, in_commit, in_commit_info, lost_start};
use data_files::{in_data_file, in_file_action, in_vector, with_unescaped_path};
use definition::{in_metadata, in_protocol, with_left_out_properties, with_other_type};
use summaries::in_upkeep;

/// Edits that are made together.
type Way = Vec<FaultEdit>;

/// Every kind of file is longer than this, and none is whole when it is cut here.
const CUT_LENGTH: u64 = 20;
/// The ways to put a fault at a site. There are none for a fault that a spec cannot say.
pub fn at(code: Code, site: &FaultSite, built: &BuiltLog) -> Vec<Way> {
    let ways = match code {
        log::NO_START => return lost_start(built),
        metadata::FEATURE_NOT_LISTED => {
            return [in_protocol(site, built), with_left_out_properties(site, built)].concat();
        }
        data::WRONG_TYPE => return with_other_type(site, built).unwrap_or_default(),
        files::BAD_PATH => return Vec::from_iter(with_unescaped_path(site)),
        _ if is_under(code, data::CHANGES) => return Vec::from_iter(in_changes(code, site, built)),
        _ if is_under(code, log::LOG) => in_commit(code, site, built),
        _ if is_under(code, metadata::PROTOCOL) || code == features::NEEDS_CATALOG => {
            return in_protocol(site, built);
        }
        _ if is_under(code, metadata::METADATA) || is_under(code, data::CONSTRAINTS) => {
            in_metadata(code, site, built)
        }
        _ if is_under(code, files::VECTORS) => in_vector(code, site),
        _ if is_under(code, upkeep::UPKEEP) => in_upkeep(code, site, built),
        _ if is_under(code, features::TIMESTAMPS) => in_commit_info(code, site, built),
        data::MISSING_FILE | data::UNREADABLE_FILE => in_data_file(code, site),
        data::FIELD_ID => Some(vec![
            FaultEdit::Write("column_names", "display"),
            FaultEdit::Write("field_ids", "shifted"),
            FaultEdit::Write("field_ids", "none"),
        ]),
        data::CUT_MAXIMUM => Some(vec![FaultEdit::Write("string_stats", "prefix")]),
        data::NAN_LEFT_OUT => Some(vec![FaultEdit::Write("nan_stats", "ignore")]),
        _ => in_file_action(code, site, built),
    };
    ways.unwrap_or_default().into_iter().map(|edit| vec![edit]).collect()
}

fn is_under(code: Code, group: Code) -> bool {
    code.parent().is_some_and(|parent| parent == group || is_under(parent, group))
}
