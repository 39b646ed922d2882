//! `dat diff`: two folders of specs, compared by the tables that they build.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::answers::{self, Reach, Side};
use super::document::Document;
use super::story::{self, Limits};
use super::wording::{first_of, joined};
use crate::build::{Plan, PlannedTable, on_threads, stage};
use crate::catalog::requirements;
use crate::diagnostic::Diagnostic;
use crate::error::{Context, Result};
use crate::report::count;
use crate::spec::grammar::{Operation, RowSource};
use crate::spec::{Mistake, TableSpec};
use crate::suite::format::DELTA_FOLDER;

const NAMES_SHOWN: usize = 20;
/// The new specs whose first table is told in full.
const STORIES: usize = 10;

pub struct Compared {
    pub document: Document,
    /// Mistakes in the new specs. Those in the old ones are no longer anyone's to mend.
    pub diagnostics: Vec<Diagnostic>,
}

enum Outcome {
    Same,
    Added(Document),
    /// Its old spec has a mistake.
    Mended,
    Changed(Reach, Document),
    Broken(Vec<Mistake>),
}

/// One folder of specs.
struct Specs<'a> {
    plan: Plan,
    folder: &'a Path,
}

/// The Parquet files that a table's rows come from.
pub(super) fn inputs_of(table: &TableSpec) -> impl Iterator<Item = PathBuf> {
    let sources = table
        .spec
        .commits
        .0
        .iter()
        .filter_map(|commit| commit.operation.as_deref().and_then(Operation::row_source));
    sources.filter_map(|source| {
        if let RowSource::From(path) = source { Some(table.folder.join(&path.value)) } else { None }
    })
}

impl<'a> Specs<'a> {
    fn load(folder: &'a Path) -> Result<Self> {
        Ok(Self { plan: Plan::load(&[folder.to_owned()], None, &[])?, folder })
    }

    fn by_name(&self) -> BTreeMap<&str, &PlannedTable> {
        self.plan.tables.iter().map(|planned| (planned.table.name.as_str(), planned)).collect()
    }

    fn path_of(&self, file: usize) -> &Path {
        let path = &self.plan.files[file].path;
        path.strip_prefix(self.folder).unwrap_or(path)
    }

    fn broken_paths(&self) -> BTreeSet<&Path> {
        (0..self.plan.files.len())
            .filter(|file| self.plan.is_broken(*file))
            .map(|file| self.path_of(file))
            .collect()
    }

    /// How many tables cover each requirement, apart from those of the specs left out.
    fn cover(&self, left_out: &BTreeSet<&Path>) -> BTreeMap<&str, usize> {
        let mut cover = BTreeMap::new();
        for planned in
            self.plan.tables.iter().filter(|planned| !left_out.contains(self.path_of(planned.file)))
        {
            let ids: BTreeSet<&str> = planned.table.spec.covers.iter().map(|id| id.as_str()).collect();
            ids.into_iter().for_each(|id| *cover.entry(id).or_default() += 1);
        }
        cover
    }
}

/// Builds, in a temporary folder, only the tables whose specs differ.
pub fn diff(old: &Path, new: &Path, title: &str) -> Result<Compared> {
    on_threads(0, || {
        let (old, mut new) = (Specs::load(old)?, Specs::load(new)?);
        let work = tempfile::tempdir().on_path("make a folder in", &std::env::temp_dir())?;
        let before = old.by_name();
        let is_new = |planned: &&PlannedTable| !before.contains_key(planned.table.name.as_str());
        let added: Vec<&PlannedTable> = new.plan.tables.iter().filter(is_new).collect();
        let told: BTreeSet<&str> = added
            .chunk_by(|a, b| a.file == b.file)
            .take(STORIES)
            .map(|tables| tables[0].table.name.as_str())
            .collect();
        let outcome = |(number, planned): (usize, &PlannedTable)| {
            let (table, earlier) = (&planned.table, before.get(planned.table.name.as_str()));
            let is_untouched = earlier.is_some_and(|earlier| {
                old.plan.files[earlier.file].text == new.plan.files[planned.file].text
            });
            if is_untouched && table.sound && inputs_of(table).next().is_none() {
                return Ok(Outcome::Same);
            }
            let earlier = earlier.map(|earlier| &earlier.table);
            compare(earlier, table, told.contains(table.name.as_str()), &work.path().join(number.to_string()))
        };
        let outcomes: Vec<Outcome> =
            new.plan.tables.par_iter().with_max_len(1).enumerate().map(outcome).collect::<Result<_>>()?;
        for (number, outcome) in outcomes.iter().enumerate() {
            if let Outcome::Broken(mistakes) = outcome {
                let (file, name) =
                    (new.plan.tables[number].file, new.plan.tables[number].table.name.value.clone());
                new.plan.note(file, &name, mistakes.clone());
            }
        }
        let diagnostics = new.plan.diagnostics();
        Ok(Compared { document: write_up(&old, &new, &outcomes, &diagnostics, title), diagnostics })
    })
}

fn compare(old: Option<&TableSpec>, new: &TableSpec, is_told: bool, work: &Path) -> Result<Outcome> {
    let root = Path::new("/").join(new.name.as_str()).join(DELTA_FOLDER);
    let staged = match stage(new, &work.with_extension("new"), &root)? {
        Ok(staged) => staged,
        Err(mistakes) => return Ok(Outcome::Broken(mistakes)),
    };
    let Some(old) = old else {
        let mut document = Document::default();
        if is_told {
            document.heading(3, &new.name);
            story::tell(&mut document, 4, new, &staged, &Limits { rows: 6, items: 12, ..Limits::USUAL })?;
        }
        return Ok(Outcome::Added(document));
    };
    let Ok(old_staged) = stage(old, &work.with_extension("old"), &root)? else { return Ok(Outcome::Mended) };
    let difference = answers::compare(&Side::open(old, &old_staged)?, &Side::open(new, &staged)?)?;
    Ok(difference.map_or(Outcome::Same, |(reach, document)| Outcome::Changed(reach, document)))
}

fn write_up(
    old: &Specs,
    new: &Specs,
    outcomes: &[Outcome],
    diagnostics: &[Diagnostic],
    title: &str,
) -> Document {
    let tables = || new.plan.tables.iter().map(|planned| planned.table.name.as_str()).zip(outcomes);
    let named = |test: &dyn Fn(&Outcome) -> bool| {
        tables().filter(|(_, outcome)| test(outcome)).map(|(name, _)| name).collect::<Vec<_>>()
    };
    let reaching =
        |wanted: Reach| named(&|outcome| matches!(outcome, Outcome::Changed(reach, _) if *reach == wanted));
    // A spec that does not load may still hold the tables that it had.
    let (now, broken) = (new.by_name(), new.broken_paths());
    let is_gone = |(name, planned): &(&str, &PlannedTable)| {
        !now.contains_key(name) && !broken.contains(old.path_of(planned.file))
    };
    let kinds = [
        ("answers moved", reaching(Reach::Answers)),
        ("added", named(&|outcome| matches!(outcome, Outcome::Added(_)))),
        ("removed", old.by_name().into_iter().filter(is_gone).map(|(name, _)| name).collect()),
        ("only bytes changed", reaching(Reach::Bytes)),
        ("only labels changed", reaching(Reach::Labels)),
        ("did not build before", named(&|outcome| matches!(outcome, Outcome::Mended))),
    ];

    let mut document = Document::titled(title);
    if diagnostics.is_empty() && kinds.iter().all(|(_, names)| names.is_empty()) {
        document.text("No table has changed.");
        return document;
    }
    document.facts(
        kinds.iter().map(|(kind, names)| (format!("{kind} ({})", names.len()), first_of(names, NAMES_SHOWN))),
    );
    if !diagnostics.is_empty() {
        document.heading(2, &format!("Not compared: {} in specs", count(diagnostics.len(), "mistake")));
        let mistake = |found: &Diagnostic| (found.location.to_string(), found.message.clone());
        document.facts(diagnostics.iter().take(NAMES_SHOWN).map(mistake));
    }
    cover(&mut document, &old.cover(&broken), &new.cover(&broken));
    for (wanted, heading) in [
        (Reach::Answers, "Answers moved"),
        (Reach::Bytes, "Only bytes changed"),
        (Reach::Labels, "Only labels changed"),
    ] {
        if !reaching(wanted).is_empty() {
            document.heading(2, heading);
        }
        for (name, outcome) in tables() {
            if let Outcome::Changed(reach, changes) = outcome
                && *reach == wanted
            {
                document.heading(3, name);
                document.blocks.extend(changes.blocks.iter().cloned());
            }
        }
    }
    let stories: Vec<&Document> = outcomes
        .iter()
        .filter_map(|outcome| if let Outcome::Added(story) = outcome { Some(story) } else { None })
        .collect();
    if !stories.is_empty() {
        document.heading(2, "Added");
        let untold = stories.iter().filter(|story| story.blocks.is_empty()).count();
        if untold > 0 {
            document.text(&format!(
                "The first table of up to {STORIES} specs is told here; dat show tells the other {untold}."
            ));
        }
        document.blocks.extend(stories.iter().flat_map(|story| story.blocks.iter().cloned()));
    }
    document
}

fn cover(document: &mut Document, old: &BTreeMap<&str, usize>, new: &BTreeMap<&str, usize>) {
    let ids: BTreeSet<&str> = old.keys().chain(new.keys()).copied().collect();
    let tables = |cover: &BTreeMap<&str, usize>, id| cover.get(id).copied().unwrap_or(0);
    let moved = |test: fn(usize, usize) -> bool| {
        let moved = ids
            .iter()
            .map(|id| (id, tables(old, id), tables(new, id)))
            .filter(|(_, was, is)| test(*was, *is));
        first_of(&moved.map(|(id, was, is)| format!("{id} ({was} → {is})")).collect::<Vec<_>>(), NAMES_SHOWN)
    };
    let facts = [
        ("lost all cover", moved(|_, is| is == 0)),
        ("gained first cover", moved(|was, _| was == 0)),
        ("fewer tables", moved(|was, is| 0 < is && is < was)),
        ("more tables", moved(|was, is| 0 < was && was < is)),
        (
            "not a requirement",
            joined(new.keys().filter(|id| !old.contains_key(*id) && requirements::find(id).is_none())),
        ),
    ];
    if facts.iter().any(|(_, ids)| !ids.is_empty()) {
        document.heading(2, "Requirements");
        document.facts(facts);
    }
}
