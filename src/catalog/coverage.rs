//! Each requirement against the specs that cover it.

use std::collections::BTreeSet;

use foldhash::HashMap;
use serde::Serialize;

use super::requirements::{self, Binds, Requirement};
use crate::build::Plan;

#[derive(Debug, Serialize)]
pub struct Coverage {
    /// The rules that bind readers, alone or with writers.
    pub reader_rules: Tally,
    /// The rules that bind only writers.
    pub writer_rules: Tally,
    pub notes: Tally,
    pub requirements: Vec<Covered>,
}

#[derive(Debug, Default, Serialize)]
pub struct Tally {
    pub total: usize,
    pub covered: usize,
    pub untestable: usize,
    pub uncovered: usize,
}

#[derive(Debug, Serialize)]
pub struct Covered {
    #[serde(flatten)]
    pub requirement: &'static Requirement,
    pub status: Status,
    /// The paths of the specs that name it.
    pub specs: BTreeSet<String>,
    /// How many tables those make that name it.
    pub tables: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Covered,
    Untestable,
    Uncovered,
}

impl Coverage {
    pub fn of(plan: &Plan) -> Self {
        let mut files_of: HashMap<&str, Vec<usize>> = HashMap::default();
        for planned in &plan.tables {
            let ids: BTreeSet<&str> = planned.table.spec.covers.iter().map(|id| id.as_str()).collect();
            ids.into_iter().for_each(|id| files_of.entry(id).or_default().push(planned.file));
        }
        let covered = |requirement: &'static Requirement| {
            let files = files_of.remove(requirement.id.as_str()).unwrap_or_default();
            let status = match (files.is_empty(), &requirement.untestable) {
                (false, _) => Status::Covered,
                (true, Some(_)) => Status::Untestable,
                (true, None) => Status::Uncovered,
            };
            let specs = files.iter().map(|file| plan.files[*file].path.display().to_string()).collect();
            Covered { requirement, status, specs, tables: files.len() }
        };
        let requirements: Vec<Covered> = requirements::all().iter().map(covered).collect();
        let tally = |of_kind: fn(&Requirement) -> bool| {
            let entries = || requirements.iter().filter(|entry| of_kind(entry.requirement));
            let with = |status| entries().filter(|entry| entry.status == status).count();
            Tally {
                total: entries().count(),
                covered: with(Status::Covered),
                untestable: with(Status::Untestable),
                uncovered: with(Status::Uncovered),
            }
        };
        Self {
            reader_rules: tally(Requirement::binds_readers),
            writer_rules: tally(|requirement| requirement.binds == Some(Binds::Writers)),
            notes: tally(|requirement| requirement.binds.is_none()),
            requirements,
        }
    }

    /// The reader rules that have neither a spec nor a reason.
    pub fn gaps(&self) -> impl Iterator<Item = &'static Requirement> {
        let uncovered = self.requirements.iter().filter(|entry| entry.status == Status::Uncovered);
        uncovered.map(|entry| entry.requirement).filter(|requirement| requirement.binds_readers())
    }
}
