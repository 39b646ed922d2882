//! A matrix as the page's template draws it, with a link in each cell to the results that it counts.

use serde::Serialize;
use url::form_urlencoded;

use super::runs::PageRun;
use crate::report::matrix::{AreaMatrix, CellTally, FeatureMatrix, FeatureSupport};
use crate::verdict::{Role, TestResults};

/// One table of runs against features or areas.
#[derive(Serialize)]
pub(super) struct PageGrid<'a> {
    /// The role of its runs, unless it has them all.
    role: Option<Role>,
    /// The position of each column's run.
    columns: Vec<usize>,
    rows: Vec<PageGridRow<'a>>,
}

#[derive(Serialize)]
struct PageGridRow<'a> {
    /// Its name in the page's address. The row of all areas has none.
    name: &'a str,
    title: String,
    is_ability: bool,
    cells: Vec<PageCell>,
}

#[derive(Serialize)]
struct PageCell {
    link: String,
    support: Option<FeatureSupport>,
    asked: usize,
    tally: CellTally,
}

impl<'a> PageGrid<'a> {
    pub fn of_features(results: &'a TestResults, runs: &[PageRun]) -> Vec<Self> {
        let mut grids = Vec::new();
        for matrix in FeatureMatrix::of(results) {
            let mut grid = Self { role: Some(matrix.role), columns: matrix.runs, rows: Vec::new() };
            for row in matrix.rows {
                let cells = grid.cells(runs, Some(("feature", row.name)), &row.cells);
                let title = row.title().to_owned();
                grid.rows.push(PageGridRow {
                    name: row.name,
                    title,
                    is_ability: row.ability.is_some(),
                    cells,
                });
            }
            grids.push(grid);
        }
        grids
    }

    pub fn of_areas(results: &'a TestResults, runs: &[PageRun]) -> Self {
        let matrix = AreaMatrix::of(results);
        let mut grid = Self { role: None, columns: Vec::from_iter(0..runs.len()), rows: Vec::new() };
        let cells = grid.cells(runs, None, &matrix.all);
        grid.rows.push(PageGridRow { name: "", title: "All".to_owned(), is_ability: false, cells });
        for (name, tallies) in matrix.areas {
            let cells = grid.cells(runs, Some(("area", name)), &tallies);
            grid.rows.push(PageGridRow { name, title: name.to_owned(), is_ability: false, cells });
        }
        grid
    }

    /// `filter` is the parameter of the address that selects the row.
    fn cells(&self, runs: &[PageRun], filter: Option<(&str, &str)>, tallies: &[CellTally]) -> Vec<PageCell> {
        let mut cells = Vec::new();
        for (run, tally) in self.columns.iter().zip(tallies) {
            let mut link = form_urlencoded::Serializer::new(String::new());
            link.append_pair("engine", &runs[*run].key).extend_pairs(filter);
            let link = link.finish();
            cells.push(PageCell { link, support: tally.support(), asked: tally.asked(), tally: *tally });
        }
        cells
    }
}
