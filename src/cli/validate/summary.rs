//! The last lines of a run over a warehouse: which tables need attention, and how many there are of each kind.

use std::collections::BTreeMap;

use itertools::Itertools;

use crate::cli::console::say_on_stderr;
use crate::report::validation::UncheckedInput;
use crate::text::count;
use crate::validate::{Report, Validity};

/// How a table came out, from best to worst.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum TableStanding {
    Valid,
    Alarming,
    Undecided,
    Invalid,
    Unchecked,
}

impl TableStanding {
    fn of(report: &Report) -> Self {
        match report.verdict {
            Validity::Valid if report.alarms().next().is_some() => Self::Alarming,
            Validity::Valid => Self::Valid,
            Validity::Undecided => Self::Undecided,
            Validity::Invalid => Self::Invalid,
        }
    }

    fn name(self) -> &'static str {
        match self {
            Self::Valid => "valid",
            Self::Alarming => "valid but alarming",
            Self::Undecided => "undecided",
            Self::Invalid => "invalid",
            Self::Unchecked => "not checked",
        }
    }
}

/// Prints the summary on standard error.
pub(super) fn print_summary(tables: &[Report], unchecked: &[UncheckedInput]) {
    let mut names: BTreeMap<TableStanding, Vec<&str>> = BTreeMap::new();
    for report in tables {
        names.entry(TableStanding::of(report)).or_default().push(&report.input);
    }
    for table in unchecked {
        names.entry(TableStanding::Unchecked).or_default().push(&table.input);
    }
    if names.keys().any(|standing| *standing != TableStanding::Valid) {
        say_on_stderr("");
    }
    for (standing, names) in names.range(TableStanding::Alarming..) {
        for name in names {
            say_on_stderr(format_args!("{}: {name}", standing.name()));
        }
    }
    let totals =
        names.iter().map(|(standing, names)| format!("{} {}", names.len(), standing.name())).join(", ");
    say_on_stderr(format_args!("{}: {totals}", count(tables.len() + unchecked.len(), "table")));
}
