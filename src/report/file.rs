//! A report file that the user asked for.

use std::path::PathBuf;
use std::str::FromStr;

use super::{junit, markdown, page};
use crate::error::{Error, OnPath, Result};
use crate::files;
use crate::text::printable;
use crate::verdict::TestResults;

/// Where a report goes. The file's ending gives the format.
#[derive(Clone, Debug)]
pub struct ReportFile {
    path: PathBuf,
    format: ReportFormat,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum ReportFormat {
    Json,
    Junit,
    Markdown,
    Html,
}

impl FromStr for ReportFile {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let path = PathBuf::from(text);
        let format = match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("json") => ReportFormat::Json,
            Some("xml") => ReportFormat::Junit,
            Some("md") => ReportFormat::Markdown,
            Some("html" | "htm") => ReportFormat::Html,
            _ => return Err(Error::usage("a report's name ends in .json, .xml (JUnit), .md or .html")),
        };
        Ok(Self { path, format })
    }
}

impl ReportFile {
    /// Fails if the file is one of the `inputs`, part of a table or suite, or JSON that is not a report.
    pub fn check_destination(&self, inputs: &[PathBuf]) -> Result<()> {
        files::check_destination(&self.path, inputs)?;
        // A list that `--update` is about to write does not exist yet, so only its path can be compared.
        let place = std::path::absolute(&self.path).on_path("write", &self.path)?;
        if inputs.iter().any(|input| std::path::absolute(input).is_ok_and(|input| input == place)) {
            return Err(self.will_not_write("it is an input of this command"));
        }
        files::check_replaces_own_kind(&self.path, "a report of dat test", "runs")
    }

    /// Fails if the file is a report that `dat test` wrote, with results that `merged` lacks.
    ///
    /// `dat report --report shard-*.json` would otherwise replace the first shard with a merge of the others.
    pub fn check_loses_no_results(&self, merged: &TestResults) -> Result<()> {
        if self.format == ReportFormat::Json
            && let Ok(existing) = TestResults::read(&self.path)
            && !existing.merged
            && !merged.includes(&existing)
        {
            return Err(self.will_not_write("it has results of dat test that the other reports lack"));
        }
        Ok(())
    }

    fn will_not_write(&self, why: &str) -> Error {
        Error::usage(format!("will not write {}: {why}. Choose another name", self.path.display()))
    }

    /// Renders the results, and replaces the file.
    pub fn write(&self, results: &TestResults) -> Result<()> {
        let text = match self.format {
            ReportFormat::Json => serde_json::to_string(results).on_path("write", &self.path)? + "\n",
            ReportFormat::Junit => junit::render(results).on_path("write", &self.path)?,
            ReportFormat::Markdown => markdown::render(results),
            ReportFormat::Html => page::render(results)?,
        };
        // The escapes mean the same in JSON and in the page's script, and are plain text everywhere else.
        files::replace(&self.path, printable(&text))
    }
}
