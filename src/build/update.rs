//! Bringing an output folder up to date with its specs.

use std::fs;
use std::path::Path;

use rayon::prelude::*;

use super::inventory::not_ours;
use super::notes::{PROGRAM, SourceHashes, TableNote};
use super::output::{OutputFolder, exists};
use super::owner::TableOwner;
use super::records::Records;
use super::{
    BuildMode, BuildOptions, BuildPlan, BuildProgress, BuildSummary, PlannedTable, Staged, schemas, stage,
};
use crate::answers::table::kind_of;
use crate::error::{Error, OnPath, Result};
use crate::spec::{Mistake, SpecFile};
use crate::suite::format::{DELTA_FOLDER, ManifestEntry, TableKind};
use crate::suite::read::inventory::Inventory;
use crate::suite::read::whole::find_whole;

/// What became of one table.
struct UpdatedTable {
    /// The position of its spec in [`BuildPlan::files`].
    file: usize,
    name: String,
    update: Result<TableUpdate>,
}

enum TableUpdate {
    Built(TableNote),
    Unchanged(TableNote),
    Mistaken(Vec<Mistake>),
}

/// Builds the selected tables that are not up to date, and removes those whose specs are gone.
pub fn run(
    options: &BuildOptions,
    mut plan: BuildPlan,
    progress: &(dyn Fn(BuildProgress) + Sync),
) -> Result<BuildSummary> {
    let is_suite = options.mode == BuildMode::Suite;
    let output = OutputFolder::open(&options.out, options.mode, progress)?;
    let mut records =
        if is_suite { Records::read(&output)? } else { Records::empty(&output.absolute, options.mode)? };
    if is_suite && !records.had_manifest {
        check_schemas_are_ours(&output)?;
    }
    records.defend_names(&mut plan);

    let updater = Updater {
        options,
        plan: &plan,
        output: &output,
        records: &records,
        sources: SourceHashes::of(&plan),
    };
    let updates = updater.update_selected(progress)?;

    let mut summary = BuildSummary::default();
    for table in updates {
        record_update(table, &mut plan, &mut records, &mut summary);
    }
    for name in records.orphans(&plan, options) {
        match output.remove(records.manifest.tables[&name].kind, &name) {
            Ok(()) => {
                records.manifest.tables.remove(&name);
                records.notes.tables.remove(&name);
                summary.removed += 1;
            }
            Err(error) => summary.errors.push(error),
        }
    }
    if is_suite {
        records.note_scopes(options);
        summary.errors.extend(write_records_and_schemas(&records, &output).err());
    }
    summary.errors.extend(output.end_work().err());
    summary.diagnostics = plan.diagnostics();
    Ok(summary)
}

/// Enters what became of one table in the summary, and in the records or among the plan's mistakes.
fn record_update(
    table: UpdatedTable,
    plan: &mut BuildPlan,
    records: &mut Records,
    summary: &mut BuildSummary,
) {
    let note = match table.update {
        Ok(TableUpdate::Built(note)) => {
            summary.built += 1;
            note
        }
        Ok(TableUpdate::Unchanged(note)) => {
            summary.unchanged += 1;
            note
        }
        Ok(TableUpdate::Mistaken(mistakes)) => {
            plan.note(table.file, &table.name, mistakes);
            return;
        }
        Err(error) => {
            summary.errors.push(error);
            return;
        }
    };
    summary.checks += note.checks;
    records.manifest.tables.insert(table.name.clone(), note.entry.clone());
    records.notes.tables.insert(table.name, note);
}

fn check_schemas_are_ours(output: &OutputFolder) -> Result<()> {
    for (file, _) in schemas::all() {
        let path = output.path.join(file);
        if exists(&path)? {
            let content = fs::read(&path).on_path("read", &path)?;
            if !String::from_utf8_lossy(&content).contains(schemas::MARK) {
                return Err(not_ours(&path));
            }
        }
    }
    Ok(())
}

fn write_records_and_schemas(records: &Records, output: &OutputFolder) -> Result<()> {
    records.write(output)?;
    for (file, content) in schemas::all() {
        output.replace(&file, &content)?;
    }
    Ok(())
}

/// What the tables of one build share.
struct Updater<'a> {
    options: &'a BuildOptions,
    plan: &'a BuildPlan,
    output: &'a OutputFolder,
    records: &'a Records,
    sources: SourceHashes,
}

impl Updater<'_> {
    fn update_selected(&self, progress: &(dyn Fn(BuildProgress) + Sync)) -> Result<Vec<UpdatedTable>> {
        let work = self.output.begin_work()?;
        let mut selected = self.plan.selected();
        if self.options.mode == BuildMode::TablesOnly {
            selected.retain(|planned| kind_of(&planned.table) == TableKind::Generated);
        }
        progress(BuildProgress::Started { tables: selected.len() });
        let updates = selected.par_iter().with_max_len(1).enumerate().map(|(number, planned)| {
            let update = self.update(planned, &work.path().join(number.to_string()));
            progress(BuildProgress::TableDone);
            UpdatedTable { file: planned.file, name: planned.table.name.value.clone(), update }
        });
        Ok(updates.collect())
    }

    fn update(&self, planned: &PlannedTable, work: &Path) -> Result<TableUpdate> {
        let name = planned.table.name.as_str();
        let file = &self.plan.files[planned.file];
        let kind = kind_of(&planned.table);
        let folder = self.output.absolute.join(self.output.place_of(kind, name));
        let (spec_for_manifest, spec) = self.records.spell(&file.path, name);
        let source = self.sources.of_table(planned);
        let in_memory = !self.options.texts.is_empty();

        if let Some(note) = self.records.notes.tables.get(name)
            && planned.table.sound
            && note.source == source
            && self.can_stay(name, note, &folder)
        {
            let entry = ManifestEntry { spec: spec_for_manifest, ..note.entry.clone() };
            return Ok(TableUpdate::Unchanged(TableNote { spec, in_memory, entry, ..note.clone() }));
        }
        let staged = match stage(&planned.table, work, &folder.join(DELTA_FOLDER))? {
            Ok(staged) => staged,
            Err(mistakes) => return Ok(TableUpdate::Mistaken(mistakes)),
        };
        let mut inventory = Inventory::of(name, &staged.digest, staged.path(), &staged.files)?;
        inventory.standard = Some(self.next_owner(name, file, &staged)? == TableOwner::Standard);
        let is_listed = self.records.manifest.tables.contains_key(name);
        self.output.install(kind, name, &staged, &inventory, is_listed)?;

        Ok(TableUpdate::Built(TableNote {
            spec,
            in_memory,
            source,
            program: PROGRAM.to_owned(),
            absolute_out: staged.built.has_absolute_paths.then(|| self.output.absolute.clone()),
            checks: staged.built.checks,
            entry: staged.manifest_entry(spec_for_manifest, kind),
        }))
    }

    /// Whether building the same spec again would leave the table's folder just as it is.
    fn can_stay(&self, name: &str, note: &TableNote, folder: &Path) -> bool {
        let has_moved = note.absolute_out.as_ref().is_some_and(|out| *out != self.output.absolute);
        if note.program != PROGRAM || has_moved || folder.is_symlink() {
            return false;
        }
        let Ok(files) = find_whole(folder, name, &note.entry.digest) else { return false };
        let Some(is_standard) = files.inventory.and_then(|inventory| inventory.standard) else {
            return false;
        };
        let changes_owner = is_standard && !self.options.is_standard;
        files.mistimed.is_empty() && files.recovered.is_empty() && !changes_owner
    }

    /// Whose the table will be. A table that both the user's specs and the standard suite describe alike is the user's.
    fn next_owner(&self, name: &str, file: &SpecFile, staged: &Staged) -> Result<TableOwner> {
        let builder = if self.options.is_standard { TableOwner::Standard } else { TableOwner::User };
        let owner = self.records.owner_of(name);
        if owner == builder || owner == TableOwner::Nobody {
            return Ok(builder);
        }
        let is_same_table = self.records.digest_of(name).as_ref() == Some(&staged.digest);
        if is_same_table || (self.options.is_standard && is_also_on_disk(file)) {
            return Ok(TableOwner::User);
        }
        let out = self.output.path.display();
        let message = if self.options.is_standard {
            format!(
                "the table `{name}` in {out} is your own, so the standard suite's will not replace it; \
                 build the standard suite into another folder with --out"
            )
        } else {
            format!(
                "the table `{name}` in {out} is the standard suite's, so that of {} will not replace it; \
                 give yours another `name`, or build it into another folder with --out",
                file.path.display()
            )
        };
        Err(Error::usage(message))
    }
}

/// Whether a spec that was given as a text is a file too, as the standard specs are in dat's own checkout.
fn is_also_on_disk(file: &SpecFile) -> bool {
    SpecFile::read(&file.path).is_ok_and(|on_disk| on_disk.text == file.text)
}
