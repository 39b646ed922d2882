//! The document of `dat diff`: the tables by what has become of them, the requirements, and then each change.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use super::DisplayLimits;
use super::diff::{LoadedSpecs, STORIES, TableFate};
use super::document::Document;
use super::table::Reach;
use super::wording::first_of;
use crate::build::PlannedTable;
use crate::coverage::requirements;
use crate::diagnostic::Diagnostic;
use crate::text::count;

/// Each reach, from the furthest, with its words in the summary and as a heading.
const REACHES: [(Reach, &str, &str); 5] = [
    (Reach::Answers, "answers moved", "Answers moved"),
    (Reach::History, "history changed", "History changed"),
    (Reach::BytesAndLabels, "bytes and labels changed", "Bytes and labels changed"),
    (Reach::Bytes, "only bytes changed", "Only bytes changed"),
    (Reach::Labels, "only labels changed", "Only labels changed"),
];

/// Fills the document. `fates` has one entry for each of the new tables.
pub fn write(
    document: &mut Document,
    old: &LoadedSpecs,
    new: &LoadedSpecs,
    fates: &[TableFate],
    diagnostics: &[Diagnostic],
    limits: &DisplayLimits,
) {
    let tables: Vec<(TableOfSpec, &TableFate)> =
        new.plan.tables.iter().map(|planned| TableOfSpec::of(planned, new)).zip(fates).collect();
    let broken = new.broken_paths();

    for (reach, words, _) in REACHES {
        let changed: Vec<_> =
            changes_that_reach(reach, &tables).into_iter().map(|(table, _)| table).collect();
        list_tables(document, words, &changed, limits);
    }
    list_tables(
        document,
        "added",
        &tables_where(&tables, |fate| matches!(fate, TableFate::Added(_))),
        limits,
    );
    list_tables(document, "removed", &removed_tables(old, new, &broken), limits);
    let mended = tables_where(&tables, |fate| matches!(fate, TableFate::Mended));
    list_tables(document, "did not build before", &mended, limits);
    if document.is_empty() && diagnostics.is_empty() {
        document.text("No table has changed.");
        return;
    }

    if !diagnostics.is_empty() {
        document.heading(2, &format!("Not compared: {} in specs", count(diagnostics.len(), "mistake")));
        for mistake in diagnostics.iter().take(limits.items) {
            document.fact(&mistake.location.to_string(), &mistake.message);
        }
    }
    write_cover(document, &cover_of(old, &broken), &cover_of(new, &broken), limits);
    for (reach, _, heading) in REACHES {
        let changed = changes_that_reach(reach, &tables);
        if !changed.is_empty() {
            document.heading(2, heading);
        }
        for of_spec in changed.chunk_by(|(left, _), (right, _)| left.spec == right.spec) {
            write_changes(document, of_spec, limits);
        }
    }
    write_stories(document, fates);
}

/// A table, and the spec that makes it.
#[derive(Clone, Copy)]
struct TableOfSpec<'a> {
    name: &'a str,
    spec: &'a Path,
}

impl<'a> TableOfSpec<'a> {
    fn of(planned: &'a PlannedTable, specs: &'a LoadedSpecs) -> Self {
        Self { name: &planned.table.name, spec: specs.path_of(planned.file) }
    }
}

/// Names tables of one spec: a single one by its name, and several by the spec.
fn label(tables: &[TableOfSpec]) -> String {
    match tables {
        [only] => only.name.to_owned(),
        _ => format!("{} ({})", tables[0].spec.display(), count(tables.len(), "table")),
    }
}

fn list_tables(document: &mut Document, words: &str, tables: &[TableOfSpec], limits: &DisplayLimits) {
    let labels: Vec<String> = tables.chunk_by(|left, right| left.spec == right.spec).map(label).collect();
    document.fact(&format!("{words} ({})", tables.len()), &first_of(&labels, limits.items));
}

/// Tells how the tables of one spec have changed. A change that several of them share is told once.
fn write_changes(document: &mut Document, of_spec: &[(TableOfSpec, &Document)], limits: &DisplayLimits) {
    let tables: Vec<TableOfSpec> = of_spec.iter().map(|(table, _)| *table).collect();
    document.heading(3, &label(&tables));
    let mut alike: Vec<(&Document, Vec<&str>)> = Vec::new();
    for (table, changes) in of_spec {
        match alike.iter_mut().find(|(other, _)| other == changes) {
            Some((_, names)) => names.push(table.name),
            None => alike.push((changes, vec![table.name])),
        }
    }
    for (changes, names) in alike {
        if tables.len() > 1 {
            document.heading(4, &first_of(&names, limits.items));
        }
        document.append(changes);
    }
}

fn tables_where<'a>(
    tables: &[(TableOfSpec<'a>, &TableFate)],
    test: fn(&TableFate) -> bool,
) -> Vec<TableOfSpec<'a>> {
    tables.iter().filter(|(_, fate)| test(fate)).map(|(table, _)| *table).collect()
}

fn changes_that_reach<'a>(
    wanted: Reach,
    tables: &[(TableOfSpec<'a>, &'a TableFate)],
) -> Vec<(TableOfSpec<'a>, &'a Document)> {
    let mut changed = Vec::new();
    for (table, fate) in tables {
        if let TableFate::Changed(reach, changes) = fate
            && *reach == wanted
        {
            changed.push((*table, changes));
        }
    }
    changed
}

/// A spec that no longer loads may still hold the tables that it had, so those do not count as removed.
fn removed_tables<'a>(
    old: &'a LoadedSpecs,
    new: &LoadedSpecs,
    broken: &BTreeSet<&Path>,
) -> Vec<TableOfSpec<'a>> {
    let new_tables = new.by_name();
    let mut removed = Vec::new();
    for planned in &old.plan.tables {
        let table = TableOfSpec::of(planned, old);
        if !new_tables.contains_key(table.name) && !broken.contains(table.spec) {
            removed.push(table);
        }
    }
    removed
}

/// How many tables cover each requirement, apart from those of the specs that are left out.
fn cover_of<'a>(specs: &'a LoadedSpecs, left_out: &BTreeSet<&Path>) -> BTreeMap<&'a str, usize> {
    let mut cover = BTreeMap::new();
    for planned in &specs.plan.tables {
        if left_out.contains(specs.path_of(planned.file)) {
            continue;
        }
        let ids: BTreeSet<&str> = planned.table.spec.covers.iter().map(|id| id.as_str()).collect();
        for id in ids {
            *cover.entry(id).or_default() += 1;
        }
    }
    cover
}

fn write_cover(
    document: &mut Document,
    old: &BTreeMap<&str, usize>,
    new: &BTreeMap<&str, usize>,
    limits: &DisplayLimits,
) {
    let [mut lost, mut gained, mut fewer, mut more, mut unknown] = [const { Vec::new() }; 5];
    let ids: BTreeSet<&str> = old.keys().chain(new.keys()).copied().collect();
    for id in ids {
        let (before, after) = (old.get(id).copied().unwrap_or(0), new.get(id).copied().unwrap_or(0));
        let moved = format!("{id} ({before} → {after})");
        if after == 0 {
            lost.push(moved);
        } else if before == 0 {
            gained.push(moved);
        } else if after < before {
            fewer.push(moved);
        } else if after > before {
            more.push(moved);
        }
        if before == 0 && requirements::find(id).is_none() {
            unknown.push(id.to_owned());
        }
    }

    let mut facts = Document::part(limits);
    facts.fact("lost all cover", &first_of(&lost, limits.items));
    facts.fact("gained first cover", &first_of(&gained, limits.items));
    facts.fact("fewer tables", &first_of(&fewer, limits.items));
    facts.fact("more tables", &first_of(&more, limits.items));
    facts.fact("not a requirement", &first_of(&unknown, limits.items));
    if !facts.is_empty() {
        document.heading(2, "Requirements");
        document.append(&facts);
    }
}

fn write_stories(document: &mut Document, fates: &[TableFate]) {
    let mut stories = Vec::new();
    let mut untold = 0;
    for fate in fates {
        match fate {
            TableFate::Added(Some(story)) => stories.push(story),
            TableFate::Added(None) => untold += 1,
            _ => {}
        }
    }
    if !stories.is_empty() || untold > 0 {
        document.heading(2, "Added");
    }
    if untold > 0 {
        document.text(&format!(
            "The first table of up to {STORIES} specs is told here; dat show tells the other {untold}."
        ));
    }
    for story in stories {
        document.append(story);
    }
}
