//! The requirements that a spec can name under `covers`, read from `requirements.yaml`.

use std::fmt;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use crate::diagnostic::nearest;

/// Delta's repository at the commit whose protocol the requirements follow. Links to a branch would rot.
const DELTA_SOURCE: &str = "https://github.com/delta-io/delta/blob/bb1057f4367f555b01e299fd1690d85aafc0ac4c";
/// The `section` of an entry that rests on nothing in the text.
const NO_SECTION: &str = "none";

/// Who must obey a requirement.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Binds {
    #[serde(rename = "R")]
    Readers,
    #[serde(rename = "W")]
    Writers,
    #[serde(rename = "RW")]
    Both,
}

/// How firmly the protocol's text says what a requirement states.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Strength {
    /// It is a rule, or part of the format's definition.
    Demanded,
    /// It is advice.
    Recommended,
    /// The text does not say it. It rests on what real writers do, or on a gap in the text.
    Unstated,
}

impl fmt::Display for Strength {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// One rule of the protocol, or one note about it.
#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Requirement {
    pub id: String,
    /// The part of the protocol that it is in.
    #[serde(skip_deserializing)]
    pub area: String,
    /// This is `None` for a note on real tables or on the protocol's text.
    pub binds: Option<Binds>,
    pub strength: Strength,
    /// The name of the RFC that has the section, for a rule that is not ratified.
    pub rfc: Option<String>,
    /// The anchor of the heading that states it, or that an unstated entry bears on.
    pub section: String,
    pub statement: String,
    /// Why no table can exercise it.
    pub untestable: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ProtocolArea {
    area: String,
    requirements: Vec<Requirement>,
}

static ALL: LazyLock<Vec<Requirement>> = LazyLock::new(|| {
    let areas: Vec<ProtocolArea> =
        serde_yaml::from_str(include_str!("requirements.yaml")).expect("a test reads requirements.yaml");
    let mut all = Vec::new();
    for ProtocolArea { area, requirements } in areas {
        for requirement in requirements {
            all.push(Requirement { area: area.clone(), ..requirement });
        }
    }
    all
});

impl Requirement {
    /// Whether readers must obey it, alone or together with writers.
    pub fn binds_readers(&self) -> bool {
        matches!(self.binds, Some(Binds::Readers | Binds::Both))
    }

    /// The address of its section, unless it has none.
    pub fn link(&self) -> Option<String> {
        if self.section == NO_SECTION {
            return None;
        }
        Some(match &self.rfc {
            Some(rfc) => format!("{DELTA_SOURCE}/protocol_rfcs/{rfc}.md#{}", self.section),
            None => format!("{}#{}", protocol_link(), self.section),
        })
    }

    /// Says in a few words what it rests on, such as "demanded by the protocol".
    pub fn basis(&self) -> String {
        let text = if self.rfc.is_some() { "an RFC" } else { "the protocol" };
        match self.strength {
            Strength::Demanded | Strength::Recommended => format!("{} by {text}", self.strength),
            Strength::Unstated => format!("not stated by {text}"),
        }
    }
}

/// The address of the protocol that the requirements follow.
pub fn protocol_link() -> String {
    format!("{DELTA_SOURCE}/PROTOCOL.md")
}

/// Every requirement and note, in the protocol's order.
pub fn all() -> &'static [Requirement] {
    &ALL
}

/// Finds a requirement by its exact id.
pub fn find(id: &str) -> Option<&'static Requirement> {
    all().iter().find(|requirement| requirement.id == id)
}

/// Advises someone who gave an id that no requirement has.
pub fn advice(unknown: &str) -> String {
    match nearest(unknown, all().iter().map(|requirement| requirement.id.as_str())) {
        Some(id) => format!("did you mean `{id}`?"),
        None => "`dat coverage` lists them".to_owned(),
    }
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

    #[test]
    fn what_the_text_states_has_a_section_and_a_note_is_unstated() {
        for requirement in all() {
            let id = &requirement.id;
            let is_unstated = requirement.strength == Strength::Unstated;
            assert!(is_unstated || requirement.link().is_some(), "{id} needs a section");
            assert!(is_unstated || requirement.binds.is_some(), "{id} binds nobody");
        }
    }
}
