//! The results of `dat test`, for people and for programs.

mod comments;
pub mod html;
mod junit;
pub mod known;
pub(crate) mod markdown;
mod page;
pub mod terminal;
mod text;

use std::collections::BTreeMap;
use std::io::Write;
use std::path::{Component, Path, PathBuf};

use serde::{Deserialize, Serialize};

pub(crate) use text::{count, one_line};

use crate::engine::{CheckResult, Outcome};
use crate::error::{Context, Error, Result};
use crate::suite::format::Level;
use crate::suite::read::{BuiltTable, Suite, read_versioned};

const FORMAT_VERSION: u32 = 1;
const LONGEST_SPEC_BYTES: u64 = 32 << 10;

/// The JSON report. Every other form is made from it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Report {
    pub format_version: u32,
    pub tables: BTreeMap<String, TableSummary>,
    /// The text of the specs whose tables have a failure, by path.
    pub specs: BTreeMap<String, String>,
    pub runs: Vec<Run>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct TableSummary {
    pub spec: String,
    pub description: String,
    pub digest: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    Reader,
    Writer,
}

/// One engine's results.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Run {
    pub engine: String,
    pub version: String,
    pub role: Role,
    /// The weakest level whose failures fail the run.
    pub level: Level,
    /// The command that runs one check again, once `--only` is added.
    pub command: String,
    pub results: Vec<CheckResult>,
}

/// What a result means for its run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Standing {
    /// A failure that is not a known one. It fails the run.
    Failing,
    /// A known failure that no longer fails. It fails the run, so that the list stays true.
    Fixed,
    Known,
    /// A failure at a level that does not fail the run.
    Advisory,
    Fine,
}

impl Standing {
    pub fn fails_run(self) -> bool {
        matches!(self, Self::Failing | Self::Fixed)
    }
}

impl Run {
    /// The engine, its version and, for a writer, its role.
    pub fn title(&self) -> String {
        format!(
            "{} {}{}",
            self.engine,
            self.version,
            if self.role == Role::Writer { " (writer)" } else { "" }
        )
    }

    pub fn standing(&self, result: &CheckResult) -> Standing {
        match (result.outcome.is_failure(), result.known) {
            (true, known) if known == Some(result.outcome) => Standing::Known,
            (true, _) if result.level > self.level => Standing::Advisory,
            (true, _) => Standing::Failing,
            (false, Some(_)) if result.outcome != Outcome::Skipped => Standing::Fixed,
            (false, _) => Standing::Fine,
        }
    }

    /// The results of one standing, the worst outcome first.
    pub fn with_standing(&self, standing: Standing) -> Vec<&CheckResult> {
        let mut results: Vec<_> =
            self.results.iter().filter(|result| self.standing(result) == standing).collect();
        results.sort_by_key(|result| result.outcome);
        results
    }

    pub fn count(&self, outcome: Outcome) -> usize {
        self.results.iter().filter(|result| result.outcome == outcome).count()
    }

    /// A run in which nothing could be checked fails too.
    pub fn fails(&self) -> bool {
        self.count(Outcome::Skipped) == self.results.len()
            || self.results.iter().any(|result| self.standing(result).fails_run())
    }

    pub fn rerun(&self, result: &CheckResult) -> String {
        format!("{} --only {}", self.command, shell_word(&globset::escape(&result.id())))
    }
}

/// The text as one word of a shell's command line.
pub fn shell_word(text: &str) -> String {
    shlex::try_quote(text).map_or_else(|_| text.to_owned(), String::from)
}

impl TableSummary {
    /// The protocol area: the folder that holds the spec.
    pub fn area(&self) -> &str {
        Path::new(&self.spec).parent().and_then(|folder| folder.file_name()?.to_str()).unwrap_or("other")
    }
}

impl Report {
    pub fn new<'a>(suite: &Suite, tables: impl IntoIterator<Item = &'a BuiltTable>) -> Self {
        let summarise = |table: &BuiltTable| {
            let entry = suite.manifest.tables.get(table.name())?;
            let description = table.info.description.clone();
            Some((
                table.name().to_owned(),
                TableSummary { spec: entry.spec.clone(), description, digest: entry.digest.clone() },
            ))
        };
        let tables = tables.into_iter().filter_map(summarise).collect();
        Self { format_version: FORMAT_VERSION, tables, specs: BTreeMap::new(), runs: Vec::new() }
    }

    pub fn read(path: &Path) -> Result<Self> {
        read_versioned(path, FORMAT_VERSION)
            .map_err(|error| Error(format!("{error} (a JSON report of `dat test` is expected)")))
    }

    pub fn fails(&self) -> bool {
        self.runs.iter().any(Run::fails)
    }

    fn table(&self, result: &CheckResult) -> &TableSummary {
        static UNLISTED: std::sync::LazyLock<TableSummary> = std::sync::LazyLock::new(TableSummary::default);
        self.tables.get(&result.table).unwrap_or(&UNLISTED)
    }

    /// Adds the specs of tables that have a failure, where they are found under `folder`. Reports get
    /// published, so a manifest cannot pull in a file from anywhere else.
    pub fn quote_specs(&mut self, folder: &Path) {
        let failures =
            self.runs.iter().flat_map(|run| &run.results).filter(|result| result.outcome.is_failure());
        let specs: std::collections::BTreeSet<_> =
            failures.map(|result| self.table(result).spec.clone()).collect();
        for spec in specs {
            let stays_inside = Path::new(&spec).components().all(
                |part| matches!(part, Component::Normal(name) if !name.as_encoded_bytes().starts_with(b".")),
            );
            let path = folder.join(&spec);
            if stays_inside
                && path.extension().is_some_and(|ending| ending == "yaml" || ending == "yml")
                && path
                    .symlink_metadata()
                    .is_ok_and(|file| file.is_file() && file.len() <= LONGEST_SPEC_BYTES)
                && let Ok(text) = std::fs::read_to_string(&path)
            {
                self.specs.insert(spec, text);
            }
        }
    }

    /// Adds another shard's or engine's results. Two outcomes for one check, or two builds of one table, are refused.
    pub fn merge(&mut self, other: Self) -> Result<(), String> {
        for (name, table) in other.tables {
            if self.tables.entry(name.clone()).or_insert_with(|| table.clone()).digest != table.digest {
                return Err(format!(
                    "its table {name} differs from that of an earlier report: test one build of the suite"
                ));
            }
        }
        self.specs.extend(other.specs);
        for run in other.runs {
            match self.runs.iter_mut().find(|ours| ours.title() == run.title()) {
                Some(ours) => merge_runs(ours, run)?,
                None => self.runs.push(run),
            }
        }
        Ok(())
    }

    pub fn write(&self, file: &ReportFile) -> Result<()> {
        let text = match file.format {
            Format::Json => serde_json::to_string(self).on_path("write", &file.path)? + "\n",
            Format::Junit => junit::render(self).on_path("write", &file.path)?,
            Format::Markdown => markdown::render(self),
            Format::Html => page::render(self)?,
        };
        replace_file(&file.path, &text)
    }
}

fn merge_runs(ours: &mut Run, theirs: Run) -> Result<(), String> {
    let title = theirs.title();
    if ours.level != theirs.level {
        return Err(format!("{title} was run with another --level in an earlier report"));
    }
    let mut outcomes: BTreeMap<_, _> =
        ours.results.iter().map(|result| (result.id(), result.outcome)).collect();
    for result in theirs.results {
        match outcomes.insert(result.id(), result.outcome) {
            None => ours.results.push(result),
            Some(earlier) if earlier == result.outcome => {}
            Some(earlier) => {
                return Err(format!(
                    "{title} gives {} for {}, but {earlier} in an earlier report",
                    result.outcome,
                    result.id()
                ));
            }
        }
    }
    // A writer's steps keep their order.
    let by_check = ours.role == Role::Reader;
    ours.results.sort_by(|a, b| {
        (&a.table, by_check.then_some(&a.check)).cmp(&(&b.table, by_check.then_some(&b.check)))
    });
    Ok(())
}

/// Where a report goes. The file's ending gives the format.
#[derive(Clone, Debug)]
pub struct ReportFile {
    pub path: PathBuf,
    format: Format,
}

#[derive(Clone, Copy, Debug)]
enum Format {
    Json,
    Junit,
    Markdown,
    Html,
}

impl std::str::FromStr for ReportFile {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let path = PathBuf::from(text);
        let format = match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("json") => Format::Json,
            Some("xml") => Format::Junit,
            Some("md") => Format::Markdown,
            Some("html" | "htm") => Format::Html,
            _ => return Err("a report's name ends in .json, .xml (JUnit), .md or .html".to_owned()),
        };
        Ok(Self { path, format })
    }
}

/// The file changes whole or not at all. Its folder is made if need be.
pub(crate) fn replace_file(path: &Path, text: &str) -> Result<()> {
    let replace = || -> std::io::Result<()> {
        // Through a link, the file that it names is the one to replace.
        let target = path.canonicalize().or_else(|_| std::path::absolute(path))?;
        let folder = target.parent().unwrap_or(&target);
        std::fs::create_dir_all(folder)?;
        let mut file = tempfile::Builder::new().make_in(folder, |path| std::fs::File::create_new(path))?;
        file.write_all(text.as_bytes())?;
        file.persist(&target).map(drop).map_err(Into::into)
    };
    replace().on_path("write", path)
}
pub mod validation;
