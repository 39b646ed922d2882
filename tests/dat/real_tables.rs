//! The list of real Delta tables that the corpus tests read. `scripts/fetch-corpus` fetches the tables.

use std::path::PathBuf;

use crate::support::path_from;

/// One table of the corpus.
pub struct RealTable {
    pub name: &'static str,
    pub root: PathBuf,
    pub state: TableState,
}

/// What the tests expect of a table. The head of `tables.tsv` explains each.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TableState {
    Valid,
    NoError,
    LogOnly,
    Invalid { code: u16 },
}

/// Every table of the list, in the folder that `DAT_CORPUS` names.
pub fn real_tables() -> Vec<RealTable> {
    let corpus = path_from("DAT_CORPUS");
    let mut tables = Vec::new();
    for line in include_str!("../corpus/tables.tsv").lines().filter(|line| !line.starts_with('#')) {
        let cells: Vec<_> = line.split('\t').collect();
        let state = match cells[1] {
            "valid" => TableState::Valid,
            "no-error" => TableState::NoError,
            "log-only" => TableState::LogOnly,
            code => TableState::Invalid { code: code.parse().expect(line) },
        };
        tables.push(RealTable { name: cells[0], root: corpus.join(cells[0]), state });
    }
    tables
}
