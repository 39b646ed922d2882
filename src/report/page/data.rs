//! The results as the page's script reads them.

use std::collections::{BTreeMap, HashMap};

use indexmap::{IndexMap, IndexSet};
use itertools::Itertools;
use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

use crate::compare::{DiffRow, RowDiff};
use crate::report::account::{label, only_word, reason};
use crate::report::matrix::{Grade, Placement};
use crate::runner::{CheckResult, Outcome, TimelineEventKind};
use crate::suite::format::Level;
use crate::verdict::{Run, TestResults};

/// A wider diff shows only its first column and those in which the sides differ.
const COLUMNS_SHOWN: usize = 12;
const CELL_WIDTH: usize = 100;

/// Most of 80,000 results are alike, so each thing is stored once and named by its index.
pub(super) struct PageData<'a> {
    tables: IndexSet<PageTable<'a>>,
    texts: IndexSet<String>,
    diffs: IndexSet<PageDiff>,
    judgements: IndexSet<PageJudgement>,
    /// For each check, the index of each run's judgement, if the run has the check.
    checks: IndexMap<PageCheck, Vec<Option<usize>>>,
    /// The word that `--only` takes for each check whose id it does not take as it is.
    quoted_ids: BTreeMap<String, String>,
    specs: &'a BTreeMap<String, String>,
}

// These three are written as arrays, which keeps the page small. `data.js` takes their fields in this order.

#[derive(PartialEq, Eq, Hash)]
struct PageTable<'a> {
    name: &'a str,
    area: &'a str,
    spec: &'a str,
    description: &'a str,
}

#[derive(PartialEq, Eq, Hash)]
struct PageCheck {
    table: usize,
    name: usize,
    level: Level,
}

/// How one run did in one check.
#[derive(PartialEq, Eq, Hash)]
struct PageJudgement {
    grade: Grade,
    label: usize,
    /// A check of several questions gives the one at which the engine stopped, so this can differ between
    /// runs.
    query: usize,
    /// The names of its subjects, and of those that count it, each as one line of a text.
    subjects: usize,
    counted: usize,
    /// Few passes have any of this.
    details: PageDetails,
}

#[derive(Default, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "camelCase")]
struct PageDetails {
    #[serde(skip_serializing_if = "Option::is_none")]
    outcome: Option<Outcome>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    fails_run: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    note: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    diff: Option<usize>,
    /// The kind and the text of each event.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    timeline: Vec<(TimelineEventKind, usize)>,
    /// The position of its cause among those of the run.
    #[serde(skip_serializing_if = "Option::is_none")]
    cause: Option<usize>,
    /// The list of the comparison that has it, and its outcome in the baseline.
    #[serde(skip_serializing_if = "Option::is_none")]
    change: Option<(&'static str, Outcome)>,
}

/// The rows that the right answer and the engine's do not share.
#[derive(PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "camelCase")]
struct PageDiff {
    columns: Vec<String>,
    columns_left_out: usize,
    expected: PageDiffSide,
    got: PageDiffSide,
}

#[derive(PartialEq, Eq, Hash, Serialize)]
struct PageDiffSide {
    /// The number of its rows.
    total: u64,
    /// The number of those that the other side lacks.
    unshared: u64,
    /// The first few of those, each with the number of its copies.
    rows: Vec<(Vec<String>, u64)>,
}

impl Serialize for PageData<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut data = serializer.serialize_struct("PageData", 7)?;
        data.serialize_field("tables", &self.tables)?;
        data.serialize_field("texts", &self.texts)?;
        data.serialize_field("diffs", &self.diffs)?;
        data.serialize_field("judgements", &self.judgements)?;
        data.serialize_field("checks", &Vec::from_iter(&self.checks))?;
        data.serialize_field("quotedIds", &self.quoted_ids)?;
        data.serialize_field("specs", self.specs)?;
        data.end()
    }
}

impl Serialize for PageTable<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (self.name, self.area, self.spec, self.description).serialize(serializer)
    }
}

impl Serialize for PageCheck {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (self.table, self.name, self.level).serialize(serializer)
    }
}

impl Serialize for PageJudgement {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (self.grade, self.label, self.query, self.subjects, self.counted, &self.details).serialize(serializer)
    }
}

impl<'a> PageData<'a> {
    pub fn of(results: &'a TestResults) -> Self {
        let mut data = Self {
            tables: IndexSet::new(),
            texts: IndexSet::new(),
            diffs: IndexSet::new(),
            judgements: IndexSet::new(),
            checks: IndexMap::new(),
            quoted_ids: BTreeMap::new(),
            specs: &results.specs,
        };
        for (column, run) in results.runs.iter().enumerate() {
            let mut details_by_id = causes_and_changes(run);
            for (result, placement) in run.results.iter().zip(Placement::of_run(results, run)) {
                let details = details_by_id.remove(result.id().as_str()).unwrap_or_default();
                let judgement = data.add_judgement(run, result, &placement, details);
                data.add_check(results, result)[column] = Some(judgement);
            }
        }
        data
    }

    pub fn table_count(&self) -> usize {
        self.tables.len()
    }

    pub fn check_count(&self) -> usize {
        self.checks.len()
    }

    /// Returns the check's judgements, one for each run.
    fn add_check(&mut self, results: &'a TestResults, result: &'a CheckResult) -> &mut [Option<usize>] {
        let summary = results.table(result);
        let (table, _) = self.tables.insert_full(PageTable {
            name: &result.table,
            area: summary.area(),
            spec: &summary.spec,
            description: &summary.description,
        });
        let id = result.id();
        let word = only_word(result);
        if word != id {
            self.quoted_ids.insert(id, word);
        }
        let check = PageCheck { table, name: self.add_text(result.check.clone()), level: result.level };
        self.checks.entry(check).or_insert_with(|| vec![None; results.runs.len()])
    }

    fn add_judgement(
        &mut self,
        run: &Run,
        result: &CheckResult,
        placement: &Placement,
        mut details: PageDetails,
    ) -> usize {
        // The page draws the timeline, the diff and the note, so the reason leaves them out.
        let mut rest = result.clone();
        for event in std::mem::take(&mut rest.facts.timeline) {
            details.timeline.push((event.kind, self.add_text(event.text)));
        }
        details.diff = rest.diff.take().map(|diff| self.diffs.insert_full(PageDiff::of(&diff)).0);
        details.note = rest.facts.note.take().map(|note| self.add_text(note));
        let reason = reason(run, &rest);
        if !reason.is_empty() {
            details.reason = Some(self.add_text(reason));
        }
        if result.outcome != Outcome::Pass {
            details.outcome = Some(result.outcome);
        }
        details.fails_run = run.standing(result).fails_run();
        let judgement = PageJudgement {
            grade: placement.grade,
            label: self.add_text(label(run, result)),
            query: self.add_text(result.query.clone()),
            subjects: self.add_text(placement.subjects.iter().join("\n")),
            counted: self.add_text(placement.counted.iter().join("\n")),
            details,
        };
        self.judgements.insert_full(judgement).0
    }

    fn add_text(&mut self, text: String) -> usize {
        self.texts.insert_full(text).0
    }
}

/// The cause and the change of each check that has one, by its id.
fn causes_and_changes(run: &Run) -> HashMap<&str, PageDetails> {
    let mut details: HashMap<&str, PageDetails> = HashMap::new();
    for (position, cause) in run.causes.iter().enumerate() {
        for check in &cause.checks {
            details.entry(check).or_default().cause = Some(position);
        }
    }
    if let Some(comparison) = &run.comparison {
        for (list, changes) in [
            ("regressed", &comparison.regressed),
            ("fixed", &comparison.fixed),
            ("changed", &comparison.changed),
        ] {
            for change in changes {
                details.entry(&change.check).or_default().change = Some((list, change.before));
            }
        }
    }
    details
}

impl PageDiff {
    fn of(diff: &RowDiff) -> Self {
        let shown = diff.abridged(COLUMNS_SHOWN, CELL_WIDTH);
        let (missing, unexpected) = shown.rows.split_at(diff.missing.len());
        Self {
            columns_left_out: diff.columns.len() - shown.columns.len(),
            expected: PageDiffSide {
                total: diff.expected_rows,
                unshared: diff.missing_rows,
                rows: with_copies(missing, &diff.missing),
            },
            got: PageDiffSide {
                total: diff.actual_rows,
                unshared: diff.unexpected_rows,
                rows: with_copies(unexpected, &diff.unexpected),
            },
            columns: shown.columns,
        }
    }
}

fn with_copies(shown: &[Vec<String>], rows: &[DiffRow]) -> Vec<(Vec<String>, u64)> {
    shown.iter().zip(rows).map(|(cells, row)| (cells.clone(), row.count)).collect()
}
