//! The requirements that a spec can name under `covers`, read from `requirements.yaml`.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use crate::build::Plan;
use crate::diagnostic::codes::spec as codes;
use crate::diagnostic::nearest;
use crate::spec::Mistake;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Binds {
    #[serde(rename = "R")]
    Readers,
    #[serde(rename = "W")]
    Writers,
    #[serde(rename = "RW")]
    Both,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Requirement {
    pub id: String,
    /// The part of the protocol that it is in.
    #[serde(skip_deserializing)]
    pub area: String,
    /// `None` for a note on real tables or on the protocol's text.
    pub binds: Option<Binds>,
    pub statement: String,
    /// Why no table can exercise it.
    pub untestable: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Area {
    area: String,
    requirements: Vec<Requirement>,
}

static ALL: LazyLock<Vec<Requirement>> = LazyLock::new(|| {
    let areas: Vec<Area> =
        serde_yaml::from_str(include_str!("requirements.yaml")).expect("a test reads requirements.yaml");
    let of_area = |Area { area, requirements }| {
        requirements.into_iter().map(move |requirement| Requirement { area: area.clone(), ..requirement })
    };
    areas.into_iter().flat_map(of_area).collect()
});

impl Requirement {
    pub fn binds_readers(&self) -> bool {
        matches!(self.binds, Some(Binds::Readers | Binds::Both))
    }
}

/// Every requirement and note, in the protocol's order.
pub fn all() -> &'static [Requirement] {
    &ALL
}

pub fn find(id: &str) -> Option<&'static Requirement> {
    all().iter().find(|requirement| requirement.id == id)
}

/// What to do about an id that is not one.
pub fn advice(unknown: &str) -> String {
    nearest(unknown, all().iter().map(|requirement| requirement.id.as_str()))
        .map_or_else(|| "`dat coverage` lists them".to_owned(), |id| format!("did you mean `{id}`?"))
}

/// Notes a mistake for each id under `covers` that is not a requirement's.
pub fn check_ids(plan: &mut Plan) {
    let mut unknown = Vec::new();
    for planned in &plan.tables {
        for id in planned.table.spec.covers.iter().filter(|id| find(id).is_none()) {
            let message = format!("there is no requirement `{}`", id.value);
            let mistake = Mistake::new(codes::UNKNOWN_REQUIREMENT, id.span, message);
            unknown.push((planned.file, planned.table.name.value.clone(), mistake.help(advice(id))));
        }
    }
    unknown.into_iter().for_each(|(file, table, mistake)| plan.note(file, &table, vec![mistake]));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_id_is_there_once_and_only_notes_bind_nobody() {
        assert!(all().len() > 200);
        for requirement in all() {
            let id = &requirement.id;
            assert!(std::ptr::eq(find(id).unwrap(), requirement), "{id} is there twice");
            assert_eq!(
                requirement.binds.is_none(),
                id.starts_with("quirk.") || id.starts_with("text."),
                "{id}"
            );
            assert!(requirement.untestable.is_none() || requirement.binds_readers(), "{id} needs no reason");
        }
    }
}
