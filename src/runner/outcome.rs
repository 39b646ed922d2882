//! How one check came out for one engine.

use std::collections::BTreeSet;
use std::fmt;

use serde::{Deserialize, Serialize};

use crate::compare::RowDiff;
use crate::suite::format::Level;

/// How a check came out. The variants are in order of concern, the worst first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Outcome {
    /// Another answer, or an answer where it had to refuse.
    Wrong,
    /// It panicked or died, or its reply broke the protocol.
    Crash,
    /// No answer came in time.
    Timeout,
    /// It refused something that it claims.
    Error,
    /// It refused a table whose features it does not claim, or lacks the operation.
    Unsupported,
    /// The check could not be put to it.
    Skipped,
    /// The right answer, or a refusal where one is required or allowed.
    Pass,
}

impl Outcome {
    /// Every outcome, the worst first.
    pub const ALL: [Self; 7] =
        [Self::Wrong, Self::Crash, Self::Timeout, Self::Error, Self::Unsupported, Self::Skipped, Self::Pass];

    /// Whether the engine is at fault.
    pub fn is_failure(self) -> bool {
        matches!(self, Self::Wrong | Self::Crash | Self::Timeout | Self::Error)
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// How one check came out, and why.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct CheckResult {
    /// The name of the table.
    pub table: String,
    /// The name of the check within the table.
    pub check: String,
    /// How firmly the protocol demands the answer.
    pub level: Level,
    /// What was asked, for people.
    pub query: String,
    /// How it came out.
    pub outcome: Outcome,
    /// Why it did not pass, unless `diff` says it all.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub message: String,
    /// The rows that are missing or unexpected.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub diff: Option<RowDiff>,
    /// The time of the whole check, the engine's included.
    pub micros: u64,
    /// The outcome that a list of known failures gives for the check.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub known: Option<Outcome>,
    /// What else is known of the check.
    #[serde(flatten)]
    pub facts: CheckFacts,
}

/// What a verdict must know of a check beside its outcome.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct CheckFacts {
    /// How firmly the protocol demands that the engine answers at all.
    #[serde(skip_serializing_if = "Level::is_must")]
    pub support: Level,
    /// A refusal is required or allowed, so the check needs no answer.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub refusal_passes: bool,
    /// The engine passed by refusing.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub refused: bool,
    /// What the list of known failures notes on the check.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
    /// The outcome in the baseline, if the run is held to one that has the check.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub before: Option<Outcome>,
    /// The engine whose table was read, where one engine reads what a writer made.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub written_by: Option<String>,
    /// How Delta on Spark fails the same check, if this is a failure on a standard table and Spark has one too.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub spark: Option<SparkFailure>,
    /// For a live check that did not pass: what happened, in order.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub timeline: Vec<TimelineEvent>,
    /// For a read through dat's store that gave the right rows: what it asked of the store.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub traffic: Option<ReadTraffic>,
    /// The names of what an engine must support to pass: operations, parts of a query and table features.
    /// A list of known failures uses them to describe many unsupported checks at once.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub needs: BTreeSet<String>,
    /// The crash was a panic in this process, so the engine did not have to be started again.
    #[serde(skip)]
    pub panicked: bool,
    /// For a scenario: the result is that of its task with no fault and no rival, which the engine failed too.
    #[serde(skip)]
    pub is_undisturbed: bool,
    /// For a reader: the name of the suite's check that this is or follows from, as a count does from a read.
    #[serde(skip)]
    pub source_check: Option<String>,
}

/// What one read, or several together, asked of the store. It is a score, and fails nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ReadTraffic {
    /// The number of reads.
    pub reads: usize,
    /// The requests of every kind that they sent.
    pub requests: usize,
    /// The data files that the log proves to have no matching row, counted for each read.
    pub skippable_files: usize,
    /// Those of them of which the read fetched no byte.
    pub skipped_files: usize,
}

impl std::ops::AddAssign for ReadTraffic {
    fn add_assign(&mut self, other: Self) {
        self.reads += other.reads;
        self.requests += other.requests;
        self.skippable_files += other.skippable_files;
        self.skipped_files += other.skipped_files;
    }
}

/// One line in the story of a live check.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TimelineEvent {
    /// What sort of thing happened.
    pub kind: TimelineEventKind,
    /// What happened, for people.
    pub text: String,
}

/// The sorts of things that a timeline tells of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum TimelineEventKind {
    /// dat asked the engine for something.
    Ask,
    /// The engine sent the store a request, or several alike, and the store served it.
    Request,
    /// The engine sent the store a request, and the store injected a fault.
    Fault,
    /// dat changed the table, as another writer would.
    Rival,
    /// The engine answered dat.
    Reply,
    /// What the table holds at the end.
    Table,
}

/// How Delta on Spark fails a check of the standard suite.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SparkFailure {
    /// Spark's outcome.
    pub outcome: Outcome,
    /// The rule that Spark breaks, and how.
    pub note: String,
}

impl CheckResult {
    /// `table/check`, which `--only` takes.
    pub fn id(&self) -> String {
        format!("{}/{}", self.table, self.check)
    }

    /// How firmly the protocol demands something other than this outcome. It is the check's level, but for a
    /// refusal of what an engine need not support.
    pub fn level_of_outcome(&self) -> Level {
        match self.outcome {
            Outcome::Error | Outcome::Unsupported => self.level.max(self.facts.support),
            Outcome::Wrong | Outcome::Crash | Outcome::Timeout | Outcome::Skipped | Outcome::Pass => {
                self.level
            }
        }
    }

    /// The message, the diff and the timeline.
    pub fn explanation(&self) -> String {
        let diff = self.diff.as_ref().map(RowDiff::to_string).unwrap_or_default();
        let mut text = format!("{}\n{diff}", self.message).trim().to_owned();
        for (number, event) in (1..).zip(&self.facts.timeline) {
            text += &format!("\n{number:>2}. {}", event.text);
        }
        text
    }
}

impl fmt::Display for CheckResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} ({})\n{}", self.outcome, self.id(), self.query, self.explanation())
    }
}
