//! The text of a bug report.

use itertools::Itertools;

use super::expectation::expectation_of;
use super::folder::{EXPECTED_FILE, SCRIPT_FILE, TIMES_FILE};
use super::script::{ScriptOutcome, must_refuse};
use super::witness::{INPUT_FILE, TABLE_FOLDER};
use super::{CheckCase, ReproEngine};
use crate::compare::Rows;
use crate::coverage::requirements;
use crate::markup::markdown::{escape, fenced, prose};
use crate::runner::Outcome;
use crate::spec::print::{Syntax, print};
use crate::suite::format::{CATALOG_FILE, Level};
use crate::text::shell_word;
use crate::verdict::Role;

pub(super) const DAT_VERSION: &str = concat!("dat ", env!("CARGO_PKG_VERSION"));

/// What a report says of where its case came from.
pub struct BugStory {
    /// The heading, after the engine's name and version.
    pub title: String,
    /// Paragraphs of Markdown that go before the spec.
    pub origin: Vec<String>,
}

/// All that a report tells.
pub(super) struct BugReadme<'a> {
    pub tested: &'a ReproEngine<'a>,
    pub case: &'a CheckCase,
    pub story: BugStory,
    /// What was asked, with the versions of the table in the folder.
    pub query: String,
    pub expected: Option<Rows>,
    pub script: ScriptOutcome,
    /// The names in the report's folder.
    pub files: Vec<String>,
}

impl BugReadme<'_> {
    /// The report. `spec` is the path by which its commands name the spec.
    pub fn markdown(&self, spec: &str) -> String {
        let CheckCase { table, result } = self.case;
        let engine = format!("{} {}", self.tested.name, self.tested.engine.greeting().version);
        let mut sections = vec![
            format!("# {}: {}", escape(&engine), escape(&self.story.title)),
            format!("The check {} asks:\n\n{}", escape(&result.check), fenced("", &self.query)),
            format!("## Expected\n\n{}", self.expected()),
            format!("## Got\n\n{}", self.got()),
            format!("## The rule\n\n{}", self.rules()),
            format!("## Reproduce\n\n{}", self.script()),
            format!("With dat, these commands run the check:\n\n{}", fenced("sh", &self.commands(spec))),
            "## The table".to_owned(),
        ];
        sections.extend(self.story.origin.iter().cloned());
        sections.push(fenced("yaml", table.spec.text.trim_end()));
        sections.extend(self.files());
        sections.push(format!("## Versions\n\n{}\n", self.versions(&engine)));
        sections.join("\n\n")
    }

    fn expected(&self) -> String {
        let CheckCase { table, result } = self.case;
        let check = result.facts.source_check.as_ref().and_then(|name| table.built.checks.get(name));
        if let Some(error) = check.and_then(|check| check.error.as_ref()) {
            return format!("A refusal, because {}.", prose(&error.error_message));
        }
        if must_refuse(result, &table.built) {
            return "A refusal that leaves the table as it was.".to_owned();
        }
        let mut text = match self.tested.role {
            Role::Reader => "The answer that the table's log gives.",
            Role::Writer => "A valid table with the spec's rows.",
            Role::Live => "The rows of some order of the commits, or an error that leaves no trace.",
        }
        .to_owned();
        if result.facts.refusal_passes {
            text += " A refusal would pass too.";
        }
        if let Some(rows) = &self.expected {
            let columns = rows.schema.names().join(", ");
            let yaml = print(&expectation_of(rows), Syntax::Yaml);
            text += &format!("\n\n{}", fenced("yaml", &format!("# {columns}\n{}", yaml.trim_end())));
        }
        text
    }

    fn got(&self) -> String {
        let CheckCase { table, result } = self.case;
        if result.outcome == Outcome::Pass {
            return "The same: this release passes the check.".to_owned();
        }
        let folder = table.built.delta();
        let explanation = result.explanation().replace(&*folder.to_string_lossy(), TABLE_FOLDER);
        format!("The outcome is `{}`.\n\n{}", result.outcome, fenced("", &explanation))
    }

    fn rules(&self) -> String {
        let mut text = match self.case.result.level_of_outcome() {
            Level::Must => "The protocol demands the expected answer.",
            Level::Should => "The protocol advises the expected answer, and does not demand it.",
            Level::May => "The protocol or SQL leaves the answer open.",
        }
        .to_owned();
        let covers = &self.case.table.built.info.covers;
        if covers.is_empty() {
            text += &format!(
                " The shrunk table tests no single rule of [the protocol]({}).",
                requirements::protocol_link()
            );
        } else {
            text += " The table was written to test:\n";
        }
        for rule in covers.iter().filter_map(|id| requirements::find(id)) {
            let id = match rule.link() {
                Some(link) => format!("[`{}`]({link})", rule.id),
                None => format!("`{}`", rule.id),
            };
            text += &format!("\n- {id}, {}: {}", rule.basis(), rule.statement);
        }
        text
    }

    fn script(&self) -> String {
        match &self.script {
            ScriptOutcome::None(reason) => format!("There is no script, because {}.", prose(reason)),
            ScriptOutcome::Script { packages, variables, .. } => {
                let settings: String = variables.iter().map(|name| format!("{name}=... ")).collect();
                let packages = packages.iter().map(|package| shell_word(package)).join(" ");
                format!(
                    "`{SCRIPT_FILE}` needs no dat. It exits with 1 while the fault is there, and with 0 \
                     once it is fixed.\n\n{}",
                    fenced("sh", &format!("pip install {packages}\n{settings}python {SCRIPT_FILE}"))
                )
            }
        }
    }

    fn commands(&self, spec: &str) -> String {
        let result = &self.case.result;
        let level = match result.level_of_outcome() {
            Level::Must => "",
            Level::Should => " --level should",
            Level::May => " --level may",
        };
        let (spec, only) = (shell_word(spec), shell_word(&result.id()));
        format!("dat build {spec} --out repro\ndat test repro {}{level} --only {only}", self.tested.options)
    }

    /// What the files beside the report are.
    fn files(&self) -> Option<String> {
        let is_before_step = self.tested.role == Role::Writer && self.case.result.facts.written_by.is_none();
        let mut table =
            if is_before_step { "the Delta table before the step" } else { "the Delta table" }.to_owned();
        if self.case.table.built.info.absolute_root.is_some() {
            table += ". Its log has absolute paths, which must be changed to where it is";
        }
        let known = [
            (TABLE_FOLDER, table.as_str()),
            (TIMES_FILE, "the modification times of its files in milliseconds, which date its commits"),
            (CATALOG_FILE, "what its catalog says of it"),
            (INPUT_FILE, "the rows that the writer is given"),
            (EXPECTED_FILE, "the right rows"),
        ];
        let mut lines = Vec::new();
        for (name, content) in known {
            if self.files.iter().any(|file| file == name) {
                lines.push(format!("- `{name}` holds {content}."));
            }
        }
        (!lines.is_empty()).then(|| lines.join("\n"))
    }

    fn versions(&self, engine: &str) -> String {
        let mut versions = vec![escape(engine)];
        if let ScriptOutcome::Script { python, .. } = &self.script {
            versions.push(format!("Python {}", escape(python)));
        }
        versions.push(format!("{} on {}", std::env::consts::OS, std::env::consts::ARCH));
        versions.push(DAT_VERSION.to_owned());
        versions.iter().map(|version| format!("- {version}")).join("\n")
    }
}
