//! Finds the specs that cover each requirement of the protocol.

use std::collections::BTreeSet;

use foldhash::HashMap;
use serde::Serialize;

use crate::build::BuildPlan;
use crate::coverage::requirements::{self, Binds, Requirement};
use crate::diagnostic::codes::spec as codes;
use crate::spec::Mistake;

/// How much of the protocol a folder of specs covers.
#[derive(Debug, Serialize)]
pub struct Coverage {
    /// The rules that bind readers, alone or with writers.
    pub reader_rules: CoverageCounts,
    /// The rules that bind only writers.
    pub writer_rules: CoverageCounts,
    /// The notes, which bind nobody.
    pub notes: CoverageCounts,
    pub requirements: Vec<RequirementCoverage>,
}

/// How many requirements of one kind have each status.
#[derive(Debug, Default, Serialize)]
pub struct CoverageCounts {
    pub total: usize,
    pub covered: usize,
    pub untestable: usize,
    pub uncovered: usize,
}

/// One requirement, with the specs that cover it.
#[derive(Debug, Serialize)]
pub struct RequirementCoverage {
    #[serde(flatten)]
    pub requirement: &'static Requirement,
    /// The address of its section.
    pub link: Option<String>,
    pub status: CoverageStatus,
    /// The paths of the specs that name it.
    pub specs: BTreeSet<String>,
    /// How many tables name it. One spec can make several.
    pub tables: usize,
}

/// Whether a requirement has a spec, has a reason why it cannot have one, or has neither.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum CoverageStatus {
    Covered,
    Untestable,
    Uncovered,
}

impl Coverage {
    /// Counts the selected tables of the plan.
    pub fn of(plan: &BuildPlan) -> Self {
        // For each requirement, this holds the spec file of every table that names it.
        let mut files_by_id: HashMap<&str, Vec<usize>> = HashMap::default();
        for planned in plan.selected() {
            let ids: BTreeSet<&str> = planned.table.spec.covers.iter().map(|id| id.as_str()).collect();
            for id in ids {
                files_by_id.entry(id).or_default().push(planned.file);
            }
        }
        let mut coverage = Self {
            reader_rules: CoverageCounts::default(),
            writer_rules: CoverageCounts::default(),
            notes: CoverageCounts::default(),
            requirements: Vec::new(),
        };
        for requirement in requirements::all() {
            let files = files_by_id.remove(requirement.id.as_str()).unwrap_or_default();
            let status = if !files.is_empty() {
                CoverageStatus::Covered
            } else if requirement.untestable.is_some() {
                CoverageStatus::Untestable
            } else {
                CoverageStatus::Uncovered
            };
            match requirement.binds {
                Some(Binds::Readers | Binds::Both) => coverage.reader_rules.add(status),
                Some(Binds::Writers) => coverage.writer_rules.add(status),
                None => coverage.notes.add(status),
            }
            let specs = files.iter().map(|file| plan.files[*file].path.display().to_string()).collect();
            coverage.requirements.push(RequirementCoverage {
                requirement,
                link: requirement.link(),
                status,
                specs,
                tables: files.len(),
            });
        }
        coverage
    }

    /// The reader rules that have neither a spec nor a reason to lack one.
    pub fn gaps(&self) -> impl Iterator<Item = &'static Requirement> {
        let uncovered = self.requirements.iter().filter(|entry| entry.status == CoverageStatus::Uncovered);
        uncovered.map(|entry| entry.requirement).filter(|requirement| requirement.binds_readers())
    }
}

impl CoverageCounts {
    fn add(&mut self, status: CoverageStatus) {
        self.total += 1;
        match status {
            CoverageStatus::Covered => self.covered += 1,
            CoverageStatus::Untestable => self.untestable += 1,
            CoverageStatus::Uncovered => self.uncovered += 1,
        }
    }
}

/// Notes a mistake for each id under `covers` that is not a requirement's.
pub fn check_ids(plan: &mut BuildPlan) {
    for index in 0..plan.tables.len() {
        let planned = &plan.tables[index];
        let mut mistakes = Vec::new();
        for id in planned.table.spec.covers.iter().filter(|id| requirements::find(id).is_none()) {
            let message = format!("there is no requirement `{}`", id.value);
            mistakes.push(
                Mistake::new(codes::UNKNOWN_REQUIREMENT, id.span, message).help(requirements::advice(id)),
            );
        }
        if !mistakes.is_empty() {
            let table = planned.table.name.value.clone();
            plan.note(planned.file, &table, mistakes);
        }
    }
}
