//! Building only to compare: `dat build --check`, and validating specs. Tables go to a temporary folder.

#[cfg(feature = "cli")]
use std::path::Path;
use std::path::PathBuf;

use rayon::prelude::*;

use super::inventory::first_difference;
#[cfg(feature = "cli")]
use super::on_threads;
use super::output::{OutputFolder, exists};
use super::records::Records;
use super::{
    BuildMode, BuildOptions, BuildPlan, BuildProgress, BuildSummary, PlannedTable, Staged, schemas, stage,
};
use crate::answers::table::kind_of;
#[cfg(feature = "cli")]
use crate::diagnostic::Diagnostic;
use crate::error::Result;
use crate::files::ScratchFolder;
use crate::spec::Mistake;
use crate::suite::format::{DELTA_FOLDER, MANIFEST_FILE};

/// Every mistake in the specs. Only building a spec shows them all.
#[cfg(feature = "cli")]
pub fn check_specs(paths: &[PathBuf]) -> Result<Vec<Diagnostic>> {
    on_threads(0, || {
        let mut plan = BuildPlan::load(paths, None, &[])?;
        plan.try_out(&|planned| Path::new("/").join(planned.table.name.as_str()), |_, _| Ok(()))?;
        Ok(plan.diagnostics())
    })
}

impl BuildPlan {
    /// Builds each selected table in a temporary folder and lets `inspect` look at it. Mistakes are noted.
    /// `place_of` gives the folder that absolute paths are to name.
    pub fn try_out<T: Send>(
        &mut self,
        place_of: &(dyn Fn(&PlannedTable) -> PathBuf + Sync),
        inspect: impl Fn(&PlannedTable, &Staged) -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        let work = ScratchFolder::new()?;
        let selected = self.selected();
        let trials = selected.into_par_iter().with_max_len(1).enumerate().map(|(number, planned)| {
            let folder = work.path().join(number.to_string());
            match stage(&planned.table, &folder, &place_of(planned).join(DELTA_FOLDER))? {
                Ok(staged) => inspect(planned, &staged).map(TableTrial::Inspected),
                Err(mistakes) => {
                    let table = planned.table.name.value.clone();
                    Ok(TableTrial::Mistaken { file: planned.file, table, mistakes })
                }
            }
        });

        let mut inspected = Vec::new();
        for trial in trials.collect::<Result<Vec<_>>>()? {
            match trial {
                TableTrial::Inspected(result) => inspected.push(result),
                TableTrial::Mistaken { file, table, mistakes } => self.note(file, &table, mistakes),
            }
        }
        Ok(inspected)
    }
}

/// What came of building one table in a temporary folder.
enum TableTrial<T> {
    Inspected(T),
    Mistaken { file: usize, table: String, mistakes: Vec<Mistake> },
}

/// Builds the selected tables aside, and reports what a real build would change in the output folder.
pub fn run(
    options: &BuildOptions,
    mut plan: BuildPlan,
    progress: &(dyn Fn(BuildProgress) + Sync),
) -> Result<BuildSummary> {
    let output = OutputFolder::open(&options.out, BuildMode::Check, progress)?;
    let records = Records::read(&output)?;
    records.defend_names(&mut plan);
    progress(BuildProgress::Started { tables: plan.selected().len() });

    let spec_paths = plan.files.iter().map(|file| file.path.clone()).collect();
    let checker = SuiteChecker { output, records, spec_paths };
    let compared = plan.try_out(
        &|planned| checker.output.absolute.join(checker.place_of(planned)),
        |planned, staged| {
            let stale = checker.why_stale(planned, staged)?;
            progress(BuildProgress::TableDone);
            Ok((staged.built.checks, stale))
        },
    )?;

    let mut summary = BuildSummary { built: compared.len(), ..BuildSummary::default() };
    for (checks, stale) in compared {
        summary.checks += checks;
        summary.stale.extend(stale);
    }
    for name in checker.records.orphans(&plan, options) {
        summary
            .stale
            .push(format!("{} lists the table `{name}`, whose spec is gone", checker.manifest_path()));
    }
    summary.stale.extend(checker.stale_manifest_and_schemas()?);
    summary.diagnostics = plan.diagnostics();
    Ok(summary)
}

/// Compares an output folder with what a build would put there.
struct SuiteChecker {
    output: OutputFolder,
    records: Records,
    /// The path of each of [`BuildPlan::files`].
    spec_paths: Vec<PathBuf>,
}

impl SuiteChecker {
    fn manifest_path(&self) -> String {
        self.output.path.join(MANIFEST_FILE).display().to_string()
    }

    fn place_of(&self, planned: &PlannedTable) -> PathBuf {
        self.output.place_of(kind_of(&planned.table), &planned.table.name)
    }

    /// How the manifest or the table's folder differs from a fresh build, if either does.
    fn why_stale(&self, planned: &PlannedTable, staged: &Staged) -> Result<Option<String>> {
        let name = planned.table.name.as_str();
        // A manifest that is missing is reported once, and not for every table.
        if !self.records.had_manifest {
            return Ok(None);
        }
        let Some(listed) = self.records.manifest.tables.get(name) else {
            return Ok(Some(format!("{} lacks the table `{name}`", self.manifest_path())));
        };
        let (spec, _) = self.records.spell(&self.spec_paths[planned.file], name);
        if *listed != staged.manifest_entry(spec, kind_of(&planned.table)) {
            return Ok(Some(format!("{} is out of date for the table `{name}`", self.manifest_path())));
        }
        let folder = self.output.path.join(self.place_of(planned));
        // The tables are not kept in git, so one that is not there is not stale.
        if !exists(&folder)? {
            return Ok(None);
        }
        let differing = first_difference(&folder, staged)?;
        Ok(differing.map(|path| format!("{} is not what the spec of `{name}` builds", path.display())))
    }

    fn stale_manifest_and_schemas(&self) -> Result<Vec<String>> {
        let mut files = vec![(MANIFEST_FILE.to_owned(), self.records.manifest.to_json())];
        files.extend(schemas::all());
        let mut stale = Vec::new();
        for (file, content) in files {
            if !self.output.has(&file, &content)? {
                stale.push(format!("{} is missing or out of date", self.output.path.join(file).display()));
            }
        }
        Ok(stale)
    }
}
