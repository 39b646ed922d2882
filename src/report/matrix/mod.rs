//! Each run's results, counted by feature and by protocol area.

mod blame;
mod placement;
mod subject;
mod tally;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

pub(super) use self::placement::{Grade, Placement};
use self::subject::{ability_title, position};
pub(super) use self::tally::{CellTally, FeatureSupport};
use crate::verdict::{Role, TestResults};

/// The runs of one role against the table features and abilities that their checks need.
pub(super) struct FeatureMatrix<'a> {
    pub role: Role,
    /// The position in [`TestResults::runs`] of each column's run.
    pub runs: Vec<usize>,
    /// The table features, and then the abilities.
    pub rows: Vec<FeatureRow<'a>>,
}

/// How each run did in one table feature or ability.
pub(super) struct FeatureRow<'a> {
    /// The name that checks need it by, such as `deletionVectors` or `cdf`.
    pub name: &'a str,
    /// An ability in words. A table feature has only its name.
    pub ability: Option<&'static str>,
    pub cells: Vec<CellTally>,
}

impl FeatureRow<'_> {
    /// What people call it.
    pub fn title(&self) -> &str {
        self.ability.unwrap_or(self.name)
    }
}

impl<'a> FeatureMatrix<'a> {
    /// A matrix for each role. It leaves out the runs of reports that do not record what their checks need.
    pub fn of(results: &'a TestResults) -> Vec<Self> {
        let mut matrices = Vec::new();
        for role in [Role::Reader, Role::Writer, Role::Live] {
            let mut runs = Vec::new();
            for (index, run) in results.runs.iter().enumerate() {
                if run.role == role && run.results.iter().any(|result| !result.facts.needs.is_empty()) {
                    runs.push(index);
                }
            }
            let rows = feature_rows(results, &runs);
            if !rows.is_empty() {
                matrices.push(Self { role, runs, rows });
            }
        }
        matrices
    }
}

fn feature_rows<'a>(results: &'a TestResults, runs: &[usize]) -> Vec<FeatureRow<'a>> {
    let mut by_name = BTreeMap::new();
    for (column, run) in runs.iter().enumerate() {
        for placement in Placement::of_run(results, &results.runs[*run]) {
            for name in placement.counted {
                let cells = by_name.entry(name).or_insert_with(|| vec![CellTally::default(); runs.len()]);
                cells[column].add(placement.grade);
            }
        }
    }
    let mut rows = Vec::new();
    for (name, cells) in by_name {
        rows.push(FeatureRow { name, ability: ability_title(name), cells });
    }
    rows.sort_by_key(|row| position(row.name));
    rows
}

/// A tally for each run, in each area and over all of them. Every result counts in just one area.
pub(super) struct AreaMatrix<'a> {
    pub areas: BTreeMap<&'a str, Vec<CellTally>>,
    pub all: Vec<CellTally>,
}

impl<'a> AreaMatrix<'a> {
    /// Counts the results. Each row has a column for each run, in their order.
    pub fn of(results: &'a TestResults) -> Self {
        let empty_row = vec![CellTally::default(); results.runs.len()];
        let mut matrix = Self { areas: BTreeMap::new(), all: empty_row.clone() };
        for (column, run) in results.runs.iter().enumerate() {
            for (result, placement) in run.results.iter().zip(Placement::of_run(results, run)) {
                let row =
                    matrix.areas.entry(results.table(result).area()).or_insert_with(|| empty_row.clone());
                row[column].add(placement.grade);
                matrix.all[column].add(placement.grade);
            }
        }
        matrix
    }
}
