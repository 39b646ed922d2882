//! Building only to compare: `dat build --check`, and validating specs. Tables go to a temporary folder.

use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::inventory::first_difference;
use super::output::{OutputFolder, exists};
use super::records::Records;
use super::{
    BuildMode, BuildOptions, BuildPlan, BuildProgress, BuildSummary, PlannedTable, Staged, on_threads,
    schemas, stage,
};
use crate::answers::table::kind_of;
use crate::diagnostic::Diagnostic;
use crate::error::Result;
use crate::files::ScratchFolder;
use crate::suite::format::pretty_json;
use crate::suite::format::{DELTA_FOLDER, MANIFEST_FILE, ManifestEntry};

/// Every mistake in the specs. Only building a spec shows them all.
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
        let try_table = |(number, planned): (usize, &PlannedTable)| {
            let outcome = match stage(
                &planned.table,
                &work.path().join(number.to_string()),
                &place_of(planned).join(DELTA_FOLDER),
            )? {
                Ok(staged) => Ok(inspect(planned, &staged)?),
                Err(mistakes) => Err((planned.file, planned.table.name.value.clone(), mistakes)),
            };
            Ok(outcome)
        };
        let outcomes = self
            .selected()
            .into_par_iter()
            .with_max_len(1)
            .enumerate()
            .map(try_table)
            .collect::<Result<Vec<_>>>()?;
        Ok(outcomes
            .into_iter()
            .filter_map(|outcome| {
                outcome.map_err(|(file, name, mistakes)| self.note(file, &name, mistakes)).ok()
            })
            .collect())
    }
}

pub fn run(
    options: &BuildOptions,
    mut plan: BuildPlan,
    progress: &(dyn Fn(BuildProgress) + Sync),
) -> Result<BuildSummary> {
    let output = OutputFolder::open(&options.out, BuildMode::Check, progress)?;
    let records = Records::read(&output)?;
    records.defend_names(&mut plan);
    progress(BuildProgress::Started { tables: plan.selected().len() });
    let manifest = output.path.join(MANIFEST_FILE).display().to_string();
    let paths: Vec<PathBuf> = plan.files.iter().map(|file| file.path.clone()).collect();
    let place_of = |planned: &PlannedTable| output.place_of(kind_of(&planned.table), &planned.table.name);

    let compare = |planned: &PlannedTable, staged: &Staged| {
        let name = planned.table.name.as_str();
        let (spec, _) = records.spell(&paths[planned.file], name);
        let entry = ManifestEntry {
            spec,
            kind: kind_of(&planned.table),
            features: staged.built.features.clone(),
            digest: staged.digest.clone(),
        };
        let folder = output.path.join(place_of(planned));
        let stale = match records.manifest.tables.get(name) {
            None => records.had_manifest.then(|| format!("{manifest} lacks the table `{name}`")),
            Some(listed) if *listed != entry => {
                Some(format!("{manifest} is out of date for the table `{name}`"))
            }
            // The tables are not kept in git, so one that is not there is not stale.
            Some(_) if !exists(&folder)? => None,
            Some(_) => first_difference(&folder, staged)?
                .map(|path| format!("{} is not what the spec of `{name}` builds", path.display())),
        };
        progress(BuildProgress::TableDone);
        Ok((staged.built.checks, stale))
    };
    let compared = plan.try_out(&|planned| output.absolute.join(place_of(planned)), compare)?;

    let mut summary = BuildSummary {
        built: compared.len(),
        checks: compared.iter().map(|(checks, _)| checks).sum(),
        ..BuildSummary::default()
    };
    summary.stale.extend(compared.into_iter().filter_map(|(_, stale)| stale));
    summary.stale.extend(
        records
            .orphans(&plan, options)
            .iter()
            .map(|name| format!("{manifest} lists the table `{name}`, whose spec is gone")),
    );
    for (file, content) in
        [(MANIFEST_FILE.to_owned(), pretty_json(&records.manifest))].into_iter().chain(schemas::all())
    {
        if !output.has(&file, &content)? {
            summary.stale.push(format!("{} is missing or out of date", output.path.join(file).display()));
        }
    }
    summary.diagnostics = plan.diagnostics();
    Ok(summary)
}
