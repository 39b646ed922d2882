//! Saves a fault as a spec with an `expect`, and a bug report in Markdown beside it.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::document::{history, items, list, map, text, values_of, with, word};
use super::{Blame, Fault, Subject};
use crate::compare::Rows;
use crate::error::{Error, Result};
use crate::files;
use crate::model::query;
use crate::report::markdown::{escape, fenced};
use crate::report::{Role, shell_word};
use crate::spec::Node;
use crate::spec::convert::{Syntax, print};
use crate::spec::values::row_to_node;

/// An answer with more rows is stated by their number.
const MOST_LISTED_ROWS: usize = 12;

/// The order of a spec's keys. `versions` is left out, so that every version is read.
const KEYS: [&str; 12] = [
    "name",
    "description",
    "schema",
    "partition_by",
    "cluster_by",
    "properties",
    "features",
    "protocol",
    "write",
    "commits",
    "reads",
    "probes",
];

/// The folder of one engine's faults. No file that was there before is replaced.
pub struct Notebook<'a> {
    subject: &'a Subject<'a>,
    folder: PathBuf,
    /// The options that choose the engine, and those that repeat the search.
    engine_options: String,
    search_options: String,
    /// The spec file of each fault that is saved, by its place in the search.
    saved: BTreeMap<usize, PathBuf>,
}

impl<'a> Notebook<'a> {
    pub fn new(
        subject: &'a Subject<'a>,
        folder: PathBuf,
        engine_options: String,
        search_options: String,
    ) -> Self {
        Self { subject, folder, engine_options, search_options, saved: BTreeMap::new() }
    }

    pub fn path_of(&self, index: usize) -> Option<&PathBuf> {
        self.saved.get(&index)
    }

    pub fn save(&mut self, index: usize, fault: &Fault) -> Result<()> {
        let name = fault.spec.get("name").map_or("", Node::key_text);
        let path = self.saved.get(&index).cloned().or_else(|| {
            let stems = [name.to_owned()].into_iter().chain((2..).map(|number| format!("{name}_{number}")));
            let mut paths = stems.map(|stem| self.folder.join(stem + ".yaml"));
            paths.find(|path| !path.exists() && !path.with_extension("md").exists())
        });
        let path = path.ok_or_else(|| Error(format!("{} has no free name", self.folder.display())))?;
        // One table may show two faults, and two tables of a build cannot have one name. File names and ids
        // follow from the name, so the first keeps it.
        let stem = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let is_taken = !stem.eq(name) && self.folder.join(format!("{name}.yaml")).exists();
        let name = if is_taken { &stem } else { name };
        let (spec, expected) = self.with_expectation(fault)?;
        let spec = with(&with(&spec, "name", text(name)), "description", text(self.description(fault)));
        let spec = map(KEYS.into_iter().filter_map(|key| Some((key, spec.get(key)?.clone()))));
        let yaml = print(&spec, Syntax::Yaml);
        let report = self.report(fault, name, &shell_word(&path.to_string_lossy()), &yaml, expected);
        files::replace(&path, &yaml)?;
        files::replace(&path.with_extension("md"), &report)?;
        self.saved.insert(index, path);
        Ok(())
    }

    fn description(&self, fault: &Fault) -> String {
        match (&fault.blame, self.subject.role) {
            (Blame::Dat(_), _) => format!("dat builds {}.", fault.table()),
            (_, Role::Reader) => format!("A reader reads {}.", fault.table()),
            (_, Role::Writer) => format!("A writer writes {}.", fault.table()),
        }
    }

    /// The spec with the right rows stated where the engine failed, and that statement if the check is of rows.
    fn with_expectation(&self, fault: &Fault) -> Result<(Node, Option<Node>)> {
        let (Blame::Engine(result), Ok(table), Ok(changes)) =
            (&fault.blame, self.subject.bench.build(&fault.spec)?, history(&fault.spec)?)
        else {
            return Ok((fault.spec.clone(), None));
        };
        let check = result.check.split('.').next().unwrap_or_default();
        let asked = table.built.checks.get(check).filter(|_| self.subject.role == Role::Reader);
        let is_failed_read = |read: &Node| {
            let name = read.get("name").map_or("", Node::key_text);
            check == format!("read_{name}") || check == format!("{name}_cdf")
        };
        let read = items(fault.spec.get("reads")).iter().position(is_failed_read);
        let (key, index, rows) = match read.filter(|_| asked.is_some_and(|asked| asked.error.is_none())) {
            Some(read) => ("reads", read, table.built.expected_rows(check)?),
            None => {
                let version = asked.and_then(|asked| asked.query.version).map(|version| version as usize);
                let version = version.filter(|version| *version < changes.len()).unwrap_or(changes.len() - 1);
                let answer = query::table(&changes[..=version], false);
                let batches = answer.to_batches().map_err(Error::from)?;
                ("commits", version, Rows { schema: answer.schema, batches })
            }
        };
        let values = values_of(&rows.batches, &rows.schema);
        let row = |row: Vec<_>| row_to_node(&row.into_iter().map(Some).collect::<Vec<_>>(), &rows.schema);
        let expect = match values.len() {
            0..=MOST_LISTED_ROWS => map([("rows", list(values.into_iter().map(row)))]),
            count => map([("count", word(count))]),
        };
        let mut all = items(fault.spec.get(key)).to_vec();
        all[index] = with(&all[index], "expect", expect.clone());
        let is_of_rows = asked.is_some_and(|asked| asked.error.is_none()) && !check.starts_with("snapshot");
        Ok((with(&fault.spec, key, list(all)), is_of_rows.then_some(expect)))
    }

    fn report(&self, fault: &Fault, name: &str, path: &str, yaml: &str, expected: Option<Node>) -> String {
        let greeting = self.subject.engine.greeting();
        let dat = format!("dat {}", env!("CARGO_PKG_VERSION"));
        let build = format!("dat build {path} --out repro");
        let (who, asked, expected, got, test) = match &fault.blame {
            Blame::Dat(message) => (
                dat.clone(),
                "This is a fault of dat, not of the engine, which was not asked.".to_owned(),
                "The spec builds, and the validator passes the table.".to_owned(),
                fenced("", message),
                format!("dat validate repro/tables/generated/{name}/delta"),
            ),
            Blame::Engine(result) => (
                format!("{} {}", greeting.name, greeting.version),
                format!("The check {} asks:\n\n{}", escape(&result.check), fenced("", &result.query)),
                match (expected, self.subject.role) {
                    (Some(rows), _) => fenced("yaml", print(&rows, Syntax::Yaml).trim_end()),
                    (None, Role::Reader) => "The answer that the table's log gives.".to_owned(),
                    (None, Role::Writer) => {
                        "A valid table with the spec's rows, or a refusal where the spec has one.".to_owned()
                    }
                },
                fenced("diff", &result.explanation()),
                format!(
                    "dat test repro {} --only {}",
                    self.engine_options,
                    shell_word(&format!("{name}/{}", result.check))
                ),
            ),
        };
        let search = format!("dat fuzz {} {}", self.engine_options, self.search_options);
        let caveat = fault.caveat.map(|caveat| format!("{caveat}\n\n")).unwrap_or_default();
        [
            format!("# {}: {}", escape(&who), escape(&fault.title())),
            asked,
            format!("## Expected\n\n{expected}"),
            format!("## Got\n\n{got}"),
            format!("## The table\n\n{caveat}{}", fenced("yaml", yaml.trim_end())),
            format!("## Reproduce\n\n{}", fenced("sh", &format!("{build}\n{test}"))),
            format!("The Delta table is then `repro/tables/generated/{name}/delta`."),
            format!(
                "{dat} found this in case {} of:\n\n{}\n",
                fault.case.unwrap_or_default(),
                fenced("sh", &search)
            ),
        ]
        .join("\n\n")
    }
}
