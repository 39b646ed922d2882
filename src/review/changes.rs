//! Words for how two things differ. Each function gives an empty text if they do not.

use foldhash::HashMap;
use indexmap::IndexMap;

use super::DisplayLimits;
use super::document::{Document, Grid};
use super::wording::{self, first_of, joined};
use crate::compare::abridge;
use crate::model::Change;
use crate::protocol::features::Protocol;
use crate::protocol::{Properties, Schema};
use crate::text::count;

/// `old → new`. Long texts are cut, but not where they first differ.
pub fn of_text(old: &str, new: &str, limits: &DisplayLimits) -> String {
    if old == new {
        return String::new();
    }
    abridge(&[or_none(old), or_none(new)], limits.line).join(" → ")
}

fn or_none(text: &str) -> &str {
    if text.is_empty() { "(none)" } else { text }
}

/// The items that went and came, and the order of the rest if that has changed.
pub fn of_list(old: &[String], new: &[String], limits: &DisplayLimits) -> String {
    let (kept_before, went) = split_by_presence(old, new);
    let (kept_after, came) = split_by_presence(new, old);
    let mut items = abridge(&[went.as_slice(), came.as_slice()].concat(), limits.line);
    for (position, item) in items.iter_mut().enumerate() {
        item.insert(0, if position < went.len() { '-' } else { '+' });
    }
    let mut items = limits.shortened(items);
    if kept_before != kept_after {
        items.push(format!(
            "in another order: {}",
            of_text(&joined(kept_before), &joined(kept_after), limits)
        ));
    }
    joined(items)
}

/// The items that `others` has too, and those that it lacks. Duplicates are counted.
fn split_by_presence<'a>(items: &'a [String], others: &[String]) -> (Vec<&'a str>, Vec<&'a str>) {
    let mut unmatched: HashMap<&str, usize> = HashMap::default();
    for other in others {
        *unmatched.entry(other).or_default() += 1;
    }
    let (mut present, mut absent) = (Vec::new(), Vec::new());
    for item in items {
        match unmatched.get_mut(item.as_str()) {
            Some(left) if *left > 0 => {
                *left -= 1;
                present.push(item.as_str());
            }
            _ => absent.push(item.as_str()),
        }
    }
    (present, absent)
}

/// The columns whose name, type or metadata has changed.
pub fn of_schema(old: &Schema, new: &Schema, limits: &DisplayLimits) -> String {
    of_list(&wording::columns_with_metadata(old), &wording::columns_with_metadata(new), limits)
}

/// The old and the new protocol.
pub fn of_protocol(old: &Protocol, new: &Protocol, limits: &DisplayLimits) -> String {
    of_text(&wording::protocol(old), &wording::protocol(new), limits)
}

/// The properties that went and came.
pub fn of_properties(old: &Properties, new: &Properties, limits: &DisplayLimits) -> String {
    of_list(&wording::properties(old), &wording::properties(new), limits)
}

/// How each part of the definition differs between two versions, under its name.
pub fn of_definition(old: &Change, new: &Change, limits: &DisplayLimits) -> Vec<(&'static str, String)> {
    if old.definition == new.definition && old.protocol == new.protocol {
        return Vec::new();
    }
    let (was, is) = (&old.definition, &new.definition);
    let partitioning = of_text(&joined(was.partition_names()), &joined(is.partition_names()), limits);
    vec![
        ("schema", of_schema(&was.schema, &is.schema, limits)),
        ("protocol", of_protocol(&old.protocol, &new.protocol, limits)),
        ("properties", of_properties(&was.properties, &is.properties, limits)),
        ("partitioned by", partitioning),
        ("clustered by", of_text(&wording::clustering(was), &wording::clustering(is), limits)),
    ]
}

/// A change with the name of what has changed before it.
pub fn labelled(label: &str, change: &str) -> String {
    if change.is_empty() { String::new() } else { format!("{label} {change}") }
}

/// Changes to a table's checks or versions. Those that changed in the same way are told together.
#[derive(Default)]
pub struct ChangeList {
    /// The names of the checks or versions, by what is said of them.
    subjects: IndexMap<(String, Grid), Vec<String>>,
}

impl ChangeList {
    /// Notes a change, unless its text is empty.
    pub fn add(&mut self, subject: &str, change: String) {
        self.add_with_rows(subject, change, Grid::default());
    }

    /// As [`Self::add`], with the rows that differ.
    pub fn add_with_rows(&mut self, subject: &str, change: String, rows: Grid) {
        if !change.is_empty() {
            self.subjects.entry((change, rows)).or_default().push(subject.to_owned());
        }
    }

    /// Whether nothing has changed.
    pub fn is_empty(&self) -> bool {
        self.subjects.is_empty()
    }

    /// Whether some change shows just these rows.
    fn shows(&self, rows: &Grid, limits: &DisplayLimits) -> bool {
        self.subjects.keys().take(limits.items).any(|(_, shown)| shown == rows)
    }

    /// Puts the changes that show rows first, so that they are the last to be cut.
    pub fn put_rows_first(&mut self) {
        self.subjects.sort_by_cached_key(|(_, rows), _| rows.is_empty());
    }

    /// Adds the changes to a document. Rows that `earlier` has shown there are not shown again.
    pub fn write(&self, document: &mut Document, earlier: &Self, limits: &DisplayLimits) {
        for ((change, rows), subjects) in self.subjects.iter().take(limits.items) {
            let subjects = first_of(subjects, limits.names);
            if !rows.is_empty() && earlier.shows(rows, limits) {
                document.text(&format!("{subjects}: {change}, as above"));
            } else {
                document.text(&format!("{subjects}: {change}"));
                document.grid(rows.clone());
            }
        }
        if self.subjects.len() > limits.items {
            let rest = count(self.subjects.len() - limits.items, "more change");
            document.text(&format!("… {rest} not shown; --all shows every one"));
        }
    }
}
