//! The edits that give a spec its faults, as keys of the spec.

use serde_json::Value as Json;

use crate::import::nodes::{SpecKeys, list, mapping, without_empty, word};
use crate::import::style::{WriteStyle, choice};
use crate::spec::Node;

/// The error that an imported spec records for a refusal, since only a real engine could name its own.
const REFUSAL: &str = "DAT_IMPORTED_FAULT";

/// What a draft does to break its table, and what it then asks of readers.
#[derive(Clone, Default)]
pub struct CarriedFaults {
    pub(super) edits: Vec<FaultEdit>,
    pub(super) duty: ReaderDuty,
}

/// One change to a sound spec.
#[derive(Clone, PartialEq)]
pub(super) enum FaultEdit {
    /// An item of `tamper`.
    Tamper(Json),
    /// A raw action of the commit that has this number in the spec.
    Action(u64, Json),
    /// A feature that binds readers.
    Feature(String),
    /// An option of the top-level `write`, with its value.
    Write(&'static str, &'static str),
}

/// What a reader of the latest version has to do.
#[derive(Clone, Copy, Default)]
pub(super) enum ReaderDuty {
    #[default]
    Answer,
    AnswerOrRefuse,
    Refuse {
        /// `None` for the default, which is `must`.
        level: Option<&'static str>,
        checks_earlier_versions: bool,
    },
}

impl CarriedFaults {
    /// Whether an edit does more than choose how files are written.
    pub(super) fn may_break_the_table(&self) -> bool {
        self.edits.iter().any(|edit| !matches!(edit, FaultEdit::Write(..)))
    }

    /// Whether the sound versions before the latest may have checks.
    pub fn checks_earlier_versions(&self) -> bool {
        !matches!(self.duty, ReaderDuty::Refuse { checks_earlier_versions: false, .. })
    }

    /// Further items of `features`.
    pub fn features(&self) -> Vec<Node> {
        let mut features = Vec::new();
        for edit in &self.edits {
            if let FaultEdit::Feature(name) = edit {
                features.push(mapping([("name", Node::quoted(name)), ("kind", word("reader"))]));
            }
        }
        features
    }

    /// Further options of the top-level `write`.
    pub fn write_choices(&self) -> WriteStyle {
        let mut style = WriteStyle::new();
        for edit in &self.edits {
            if let FaultEdit::Write(option, value) = edit {
                style.push(choice(option, value, true));
            }
        }
        style
    }

    /// The raw actions of the commit that has this number in the spec.
    pub fn actions_of(&self, number: u64) -> Vec<Node> {
        let mut actions = Vec::new();
        for edit in &self.edits {
            if let FaultEdit::Action(commit, action) = edit
                && *commit == number
            {
                actions.push(Node::of_json(action));
            }
        }
        actions
    }

    /// The keys that follow the commits.
    pub fn last_keys(&self) -> SpecKeys {
        let mut tampers = Vec::new();
        for edit in &self.edits {
            if let FaultEdit::Tamper(tamper) = edit {
                tampers.push(Node::of_json(tamper));
            }
        }
        let mut keys = without_empty([("tamper", list(tampers))]);
        match self.duty {
            ReaderDuty::Answer => {}
            ReaderDuty::AnswerOrRefuse => keys.push(("may_refuse", word(true))),
            ReaderDuty::Refuse { level, .. } => {
                keys.push(("invalid", word(REFUSAL)));
                keys.extend(level.map(|level| ("level", word(level))));
            }
        }
        keys
    }
}
