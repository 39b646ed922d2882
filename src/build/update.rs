//! Bringing an output folder up to date with its specs.

use std::path::Path;

use rayon::prelude::*;

use super::inventory::{Inventory, not_ours};
use super::output::{Output, exists};
use super::records::{Note, Records, hash_of_file, inputs_of};
use super::{Mode, Options, Plan, PlannedTable, Progress, Summary, schemas, stage};
use crate::error::{Context, Result};
use crate::spec::Mistake;
use crate::suite::format::{DELTA_FOLDER, ManifestEntry, TableKind};
use crate::suite::table::kind_of;

enum Outcome {
    Built(Note),
    Unchanged(Note),
    Mistaken(Vec<Mistake>),
}

pub fn run(options: &Options, mut plan: Plan, progress: &(dyn Fn(Progress) + Sync)) -> Result<Summary> {
    let is_suite = options.mode == Mode::Suite;
    let output = Output::open(&options.out, options.mode, progress)?;
    let mut records = if is_suite { Records::read(&output)? } else { Records::none(&output)? };
    let schemas: Vec<_> = schemas::all().filter(|_| is_suite).collect();
    for path in schemas.iter().map(|(file, _)| output.path.join(file)) {
        if exists(&path)?
            && !records.had_manifest
            && !String::from_utf8_lossy(&std::fs::read(&path).on_path("read", &path)?).contains(schemas::MARK)
        {
            return Err(not_ours(&path));
        }
    }
    records.defend_names(&mut plan);
    let work = output.begin_work()?;

    let mut selected = plan.selected();
    selected.retain(|planned| is_suite || kind_of(&planned.table) == TableKind::Generated);
    progress(Progress::Started { tables: selected.len() });
    let file_hashes: Vec<u128> = plan.files.iter().map(hash_of_file).collect();
    let update = |(number, planned): (usize, &&PlannedTable)| {
        let inputs = inputs_of(file_hashes[planned.file], &planned.table);
        let outcome = update_table(
            planned,
            &plan.files[planned.file].path,
            inputs,
            &work.join(number.to_string()),
            &output,
            &records,
        );
        progress(Progress::TableDone);
        (planned.file, planned.table.name.value.clone(), outcome)
    };
    let outcomes: Vec<_> = selected.par_iter().with_max_len(1).enumerate().map(update).collect();

    let mut summary = Summary::default();
    for (file, name, outcome) in outcomes {
        summary.built += usize::from(matches!(outcome, Ok(Outcome::Built(_))));
        summary.unchanged += usize::from(matches!(outcome, Ok(Outcome::Unchanged(_))));
        match outcome {
            Ok(Outcome::Built(note) | Outcome::Unchanged(note)) => {
                summary.checks += note.checks;
                records.manifest.tables.insert(name.clone(), note.entry.clone());
                records.notes.insert(name, note);
            }
            Ok(Outcome::Mistaken(mistakes)) => plan.note(file, &name, mistakes),
            Err(error) => summary.errors.push(error),
        }
    }
    for name in records.orphans(&plan, options) {
        match output.remove(records.manifest.tables[&name].kind, &name) {
            Ok(()) => {
                records.manifest.tables.remove(&name);
                records.notes.remove(&name);
                summary.removed += 1;
            }
            Err(error) => summary.errors.push(error),
        }
    }
    let written = if is_suite { records.write(&output) } else { Ok(()) };
    let written =
        written.and_then(|()| schemas.iter().try_for_each(|(file, content)| output.replace(file, content)));
    summary.errors.extend(written.err().into_iter().chain(output.end_work().err()));
    summary.diagnostics = plan.diagnostics();
    Ok(summary)
}

fn update_table(
    planned: &PlannedTable,
    spec_path: &Path,
    inputs: String,
    work: &Path,
    output: &Output,
    records: &Records,
) -> Result<Outcome> {
    let (table, name) = (&planned.table, planned.table.name.as_str());
    let kind = kind_of(table);
    let place = output.place_of(kind, name);
    let (shared_path, own_path) = records.spell(spec_path, name);

    let is_current = |note: &&Note| {
        let folder = output.path.join(&place);
        let is_whole = || {
            Inventory::read(&folder, name).is_some_and(|inventory| {
                inventory.digest == note.entry.digest && inventory.is_untouched(&folder)
            })
        };
        table.sound
            && note.inputs == inputs
            && note.absolute_out.as_ref().is_none_or(|out| *out == output.absolute)
            && is_whole()
    };
    if let Some(note) = records.notes.get(name).filter(is_current) {
        return Ok(Outcome::Unchanged(Note {
            spec: own_path,
            entry: ManifestEntry { spec: shared_path, ..note.entry.clone() },
            ..note.clone()
        }));
    }
    let staged = match stage(table, work, &output.absolute.join(&place).join(DELTA_FOLDER))? {
        Ok(staged) => staged,
        Err(mistakes) => return Ok(Outcome::Mistaken(mistakes)),
    };
    output.install(kind, name, &staged, records.manifest.tables.contains_key(name))?;
    Ok(Outcome::Built(Note {
        spec: own_path,
        inputs,
        absolute_out: staged.built.has_absolute_paths.then(|| output.absolute.clone()),
        checks: staged.built.checks,
        entry: ManifestEntry {
            spec: shared_path,
            kind,
            features: staged.built.features.clone(),
            digest: staged.digest.clone(),
        },
    }))
}
