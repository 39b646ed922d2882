//! Saves a fault that `dat fuzz` has found: its spec with an `expect`, a bug report, and the report's folder.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::bench::LoneTable;
use super::expectation::with_expectation;
use super::readme::DAT_VERSION;
use super::smaller::yaml_of;
use super::{BugFolder, BugStory, CheckBench, CheckCase};
use crate::error::{Error, Result};
use crate::files;
use crate::fuzz::document::{text, with, without};
use crate::fuzz::{Blame, FoundFault};
use crate::markup::markdown::{escape, fenced};
use crate::runner::CheckResult;
use crate::spec::{Node, SpecFile};
use crate::text::shell_word;
use crate::verdict::Role;

/// The folder is saved as an archive, since a search for specs would take its JSON files for some.
const ARCHIVE_ENDING: &str = "tar.gz";

/// The folder of one engine's faults. No file that was there before is replaced.
pub struct FaultFolder<'a> {
    bench: CheckBench<'a>,
    folder: PathBuf,
    /// The command-line options that repeat the search, other than those that choose the engine.
    search_options: String,
    /// The spec file of each fault that is saved, by its place in the search.
    saved: BTreeMap<usize, PathBuf>,
}

impl<'a> FaultFolder<'a> {
    /// The folder is made when the first fault is saved.
    pub fn new(bench: CheckBench<'a>, folder: PathBuf, search_options: String) -> Self {
        Self { bench, folder, search_options, saved: BTreeMap::new() }
    }

    /// The spec file of the fault at this index of the search, once it is saved.
    pub fn path_of(&self, index: usize) -> Option<&PathBuf> {
        self.saved.get(&index)
    }

    /// Writes a fault's files. Saving the same index again replaces them.
    pub fn save(&mut self, index: usize, fault: &FoundFault) -> Result<()> {
        let name = fault.spec.get("name").map_or("", Node::key_text);
        let path = match self.saved.get(&index) {
            Some(path) => path.clone(),
            None => self.free_path(name),
        };
        // One table may show two faults, and two tables of a build cannot have one name. File names and ids
        // follow from the name, so the first keeps it.
        let stem = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let is_taken = stem != name && self.folder.join(format!("{name}.yaml")).exists();
        let name = if is_taken { &stem } else { name };

        // Without `versions`, every version is read.
        let spec = with(&without(&fault.spec, "versions"), "name", text(name));
        let spec = with(&spec, "description", text(self.description(fault)));
        match &fault.blame {
            Blame::Engine(result) => self.save_of_engine(fault, result, &spec, &path)?,
            Blame::Dat(message) => {
                let yaml = yaml_of(&spec);
                files::replace(&path, &yaml)?;
                files::replace(&path.with_extension("md"), self.report_of_dat(fault, message, &path, &yaml))?;
            }
        }
        self.saved.insert(index, path);
        Ok(())
    }

    /// Finds the first of `NAME.yaml`, `NAME_2.yaml` and so on that has none of a fault's files.
    fn free_path(&self, name: &str) -> PathBuf {
        let mut path = self.folder.join(format!("{name}.yaml"));
        let mut number = 1;
        while ["yaml", "md", ARCHIVE_ENDING].iter().any(|ending| path.with_extension(ending).exists()) {
            number += 1;
            path = self.folder.join(format!("{name}_{number}.yaml"));
        }
        path
    }

    fn description(&self, fault: &FoundFault) -> String {
        match (&fault.blame, self.bench.tested.role) {
            (Blame::Dat(_), _) => format!("dat builds {}.", fault.describe_table()),
            (_, Role::Reader) => format!("A reader reads {}.", fault.describe_table()),
            (_, Role::Writer) => format!("A writer writes {}.", fault.describe_table()),
            (_, Role::Live) => format!("An engine does no harm to {}.", fault.describe_table()),
        }
    }

    fn save_of_engine(
        &self,
        fault: &FoundFault,
        result: &CheckResult,
        spec: &Node,
        path: &Path,
    ) -> Result<()> {
        let bare = self.build(spec, path)?;
        let table = self.build(&with_expectation(spec, result, &bare.built)?, path)?;
        files::replace(path, &table.spec.text)?;

        let name = table.built.name().to_owned();
        let case = CheckCase { table, result: CheckResult { table: name.clone(), ..result.clone() } };
        let mut origin = Vec::from_iter(fault.caveat.map(str::to_owned));
        origin.push(self.search_command(fault));
        let archive = path.with_extension(ARCHIVE_ENDING);
        let archive_name = archive.file_name().unwrap_or_default().to_string_lossy();
        origin.push(format!("The files that this report names are in `{archive_name}`."));
        let folder = BugFolder::new(&self.bench, &case, BugStory { title: fault.title(), origin })?;
        files::replace(&path.with_extension("md"), folder.readme_for(&path.to_string_lossy()))?;
        folder.save_archive(&name, &archive)
    }

    fn build(&self, spec: &Node, path: &Path) -> Result<LoneTable> {
        let name = spec.get("name").map_or("", Node::key_text);
        let yaml = yaml_of(spec);
        let built = self.bench.build(SpecFile::from_text(path, &yaml), name)?;
        built.map_err(|_| {
            Error::internal(format!("a fault's spec does not build once it is printed:\n{yaml}"))
        })
    }

    fn search_command(&self, fault: &FoundFault) -> String {
        let command = format!("dat fuzz {} {}", self.bench.tested.options, self.search_options);
        let case = fault.case.unwrap_or_default();
        format!("{DAT_VERSION} found this in case {case} of:\n\n{}", fenced("sh", &command))
    }

    /// The report of a spec that does not build, or whose table the validator rejects.
    fn report_of_dat(&self, fault: &FoundFault, message: &str, path: &Path, yaml: &str) -> String {
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        let spec = shell_word(&path.to_string_lossy());
        let commands =
            format!("dat build {spec} --out repro\ndat validate repro/tables/generated/{name}/delta");
        let caveat = fault.caveat.map(|caveat| format!("{caveat}\n\n")).unwrap_or_default();
        let sections = [
            format!("# {DAT_VERSION}: {}", escape(&fault.title())),
            "This is a fault of dat, not of the engine, which was not asked.".to_owned(),
            "## Expected\n\nThe spec builds, and the validator passes the table.".to_owned(),
            format!("## Got\n\n{}", fenced("", message)),
            format!("## The table\n\n{caveat}{}", fenced("yaml", yaml.trim_end())),
            format!("## Reproduce\n\n{}", fenced("sh", &commands)),
            format!("{}\n", self.search_command(fault)),
        ];
        sections.join("\n\n")
    }
}
