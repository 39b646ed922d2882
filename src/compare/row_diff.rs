//! How two multisets of rows differ, and the short form of that for people.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::abridge::{AbridgedRows, cell};
use crate::text::{aligned, column_widths, count};

/// A wider table shows only its first column and those in which the sides differ.
const COLUMNS_SHOWN: usize = 8;
const CELL_WIDTH: usize = 60;

/// The rows that two sides do not share. Only the first few are kept; the totals count them all.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RowDiff {
    /// The names of the columns.
    pub columns: Vec<String>,
    /// How many rows were expected.
    pub expected_rows: u64,
    /// How many rows the answer has.
    pub actual_rows: u64,
    /// How many of the expected rows the answer lacks.
    pub missing_rows: u64,
    /// How many of the answer's rows were not expected.
    pub unexpected_rows: u64,
    /// The first few distinct rows that the answer lacks.
    pub missing: Vec<DiffRow>,
    /// The first few distinct rows that were not expected.
    pub unexpected: Vec<DiffRow>,
}

/// A row that one side has more often than the other.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DiffRow {
    /// Each value, printed whole.
    pub cells: Vec<String>,
    /// How many more times that side has it.
    pub count: u64,
}

impl RowDiff {
    /// The counts, in one line.
    pub fn summary(&self) -> String {
        format!(
            "expected {}, got {}: {} missing (-), {} unexpected (+)",
            count(self.expected_rows as usize, "row"),
            self.actual_rows,
            self.missing_rows,
            self.unexpected_rows
        )
    }

    /// The missing rows and then the unexpected ones, shortened for printing.
    pub(crate) fn abridged(&self, most_columns: usize, cell_width: usize) -> AbridgedRows {
        let mut wanted: Vec<usize> = (0..self.columns.len()).collect();
        if wanted.len() > most_columns {
            wanted.retain(|&column| {
                column == 0 || sorted_cells(&self.missing, column) != sorted_cells(&self.unexpected, column)
            });
            wanted.truncate(most_columns);
        }
        let rows: Vec<&[String]> =
            self.missing.iter().chain(&self.unexpected).map(|row| row.cells.as_slice()).collect();
        AbridgedRows::new(&self.columns, &rows, &wanted, cell_width)
    }
}

fn sorted_cells(rows: &[DiffRow], column: usize) -> Vec<&str> {
    let mut cells: Vec<&str> = rows.iter().map(|row| cell(&row.cells, column)).collect();
    cells.sort_unstable();
    cells
}

impl fmt::Display for RowDiff {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shown = self.abridged(COLUMNS_SHOWN, CELL_WIDTH);
        let widths = column_widths(shown.rows.iter().chain([&shown.columns]).map(Vec::as_slice));
        write!(f, "{}\n  {}", self.summary(), aligned(&shown.columns, &widths).trim_end())?;
        if shown.columns.len() < self.columns.len() {
            write!(f, "  ({} of {} columns)", shown.columns.len(), self.columns.len())?;
        }

        let (missing_cells, unexpected_cells) = shown.rows.split_at(self.missing.len());
        for (sign, rows, cells, total) in [
            ('-', &self.missing, missing_cells, self.missing_rows),
            ('+', &self.unexpected, unexpected_cells, self.unexpected_rows),
        ] {
            let mut rest = total;
            for (row, cells) in rows.iter().zip(cells) {
                let mut line = aligned(cells, &widths);
                if row.count > 1 {
                    line += &format!("({} times)", row.count);
                }
                write!(f, "\n{sign} {}", line.trim_end())?;
                rest = rest.saturating_sub(row.count);
            }
            if rest > 0 {
                write!(f, "\n{sign} … and {rest} more")?;
            }
        }
        Ok(())
    }
}
