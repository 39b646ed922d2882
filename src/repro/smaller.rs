//! Shrinks the spec of a failed check, while the check fails in the same way and by the engine's fault.

use std::collections::BTreeSet;
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use regex::Regex;

use super::expectation::{with_expectation, without_expectations};
use super::{CheckBench, CheckCase};
use crate::diagnostic::{Code, Severity};
use crate::error::{ErrorKind, Result};
use crate::fuzz::document::{commits_of, entries, items, list, map, text, with, without};
use crate::fuzz::{Symptom, shrink, traits};
use crate::reader::catch_quietly;
use crate::runner::CheckResult;
use crate::spec::print::{Syntax, print};
use crate::spec::{Node, SpecFile, TableSpec};
use crate::suite::format::Level;
use crate::suite::read::BuiltTable;
use crate::text::count;
use crate::validate::{self, ValidateOptions};
use crate::verdict::gist;

/// The keys that speak of the table as its author wrote it. No edit need be tried on them.
const REMARKS: [&str; 6] = ["description", "covers", "source", "diagnostics", "matrix", "vars"];

/// The keys that a spec starts with. The rest keep their order.
const FIRST_KEYS: [&str; 11] = [
    "name",
    "description",
    "covers",
    "schema",
    "partition_by",
    "cluster_by",
    "properties",
    "features",
    "protocol",
    "write",
    "commits",
];

/// How the ids of some rules start, and the trait without which a table has no use for them.
const TRAITS_OF_RULES: [(&str, &str); 13] = [
    ("catalog.", "catalogManaged"),
    ("cdc.", "changeDataFeed"),
    ("ckpt.", "checkpoint"),
    ("cluster.", "clustering"),
    ("cm.", "columnMapping"),
    ("crc.", "checksum"),
    ("dv.", "deletionVectors"),
    ("ict.", "inCommitTimestamp"),
    ("ntz.", "timestampNtz"),
    ("partition.", "partition_by"),
    ("rt.", "rowTracking"),
    ("variant.", "variantType"),
    ("widen.", "typeWidening"),
];

/// All that must stay the same while a spec shrinks.
#[derive(PartialEq)]
pub(super) struct FailureShape {
    symptom: Symptom,
    /// Whether rows are missing, and whether any are unexpected.
    sides: Option<(bool, bool)>,
    level: Level,
    support: Level,
    refusal_passes: bool,
    /// The code of the error that a reader must give, if it must.
    required_error: Option<String>,
}

impl FailureShape {
    pub fn of(result: &CheckResult, table: &BuiltTable) -> Self {
        let check = result.facts.source_check.as_ref().and_then(|name| table.checks.get(name));
        Self {
            symptom: Symptom::of(result),
            sides: result.diff.as_ref().map(|diff| (diff.missing_rows > 0, diff.unexpected_rows > 0)),
            level: result.level,
            support: result.facts.support,
            refusal_passes: result.facts.refusal_passes,
            required_error: check.and_then(|check| Some(check.error.as_ref()?.error_code.clone())),
        }
    }
}

/// Tells whether a document still shows the failure of the first case.
struct SameFailure<'a> {
    bench: &'a CheckBench<'a>,
    first: &'a CheckCase,
    shape: FailureShape,
    /// Those of the first table.
    flaws: BTreeSet<(Code, String)>,
    vouched_filters: BTreeSet<String>,
}

/// Shrinks a failed case of this spec for about so long. It also gives a sentence on what it did.
pub fn smallest_case(
    bench: &CheckBench,
    first: CheckCase,
    spec: &TableSpec,
    time: Duration,
) -> Result<(CheckCase, String)> {
    let started = Instant::now();
    let name = first.table.built.name().to_owned();
    if !spec.input_files().is_empty() {
        let note =
            "The spec is not shrunk, since it takes rows from Parquet files. It builds only beside them.";
        return Ok((first, note.to_owned()));
    }
    let written = with(&spec.spec.to_node(), "name", text(&name));
    let mut whole = without_expectations(&written);
    for key in REMARKS {
        whole = without(&whole, key);
    }
    let same = SameFailure {
        bench,
        first: &first,
        shape: FailureShape::of(&first.result, &first.table.built),
        flaws: flaws_of(&first.table.built)?,
        vouched_filters: vouched_filters(&whole),
    };
    if same.case_of(&whole)?.is_none() {
        return Ok((
            first,
            "The check did not fail in the same way again, so the spec is not shrunk.".into(),
        ));
    }

    let is_over = || started.elapsed() >= time;
    let mut small = shrink(&whole, &is_over, &mut |candidate| Ok(same.case_of(candidate)?.is_some()))?;
    let was_cut_short = is_over();
    let rules = rules_left(items(written.get("covers")), &whole, &small);
    if !rules.is_empty() {
        small = with(&small, "covers", list(rules));
    }
    let Some(mut case) = same.case_of(&small)? else {
        return Ok((first, "The check fails only now and then, so the spec is not shrunk.".to_owned()));
    };
    let stated = with_expectation(&small, &case.result, &case.table.built)?;
    // A spec that edits its files, or that is `invalid`, may have no version whose rows can be stated.
    if let Ok(table) = bench.build(printed(&stated, &first.table.spec, &name), &name)? {
        case.table = table;
    }

    let (before, after) = (size_of(&whole), size_of(&without(&small, "covers")));
    let mut note = if yaml_of(&without(&small, "covers")).len() >= yaml_of(&whole).len() {
        format!("The spec has {after}, and could not be made shorter.")
    } else {
        format!("The spec is shrunk from {before} to {after}.")
    };
    if was_cut_short {
        note += " Shrinking was cut short.";
    }
    Ok((case, note))
}

/// The rules that a spec covers, less those on a feature that shrinking has taken away.
fn rules_left(rules: &[Node], whole: &Node, small: &Node) -> Vec<Node> {
    let (before, after) = (traits::of(whole), traits::of(small));
    let mut left = rules.to_vec();
    for (start, name) in TRAITS_OF_RULES {
        if before.contains(name) && !after.contains(name) {
            left.retain(|id| !id.key_text().starts_with(start));
        }
    }
    left
}

/// The filters for which the author vouches with `level: must`, where dat itself might call the answer open.
fn vouched_filters(document: &Node) -> BTreeSet<String> {
    let mut filters = BTreeSet::new();
    for read in items(document.get("reads")) {
        if read.get("level").or(document.get("level")).and_then(Node::text) == Some("must")
            && let Some(filter) = read.get("where")
        {
            filters.insert(filter.key_text().to_owned());
        }
    }
    filters
}

fn size_of(document: &Node) -> String {
    let commits = count(commits_of(document).len(), "commit");
    let columns = count(entries(document.get("schema")).len(), "column");
    format!("{commits}, {columns} and {}", count(yaml_of(document).len(), "byte"))
}

/// The document as YAML, with its keys in the usual order.
pub(super) fn yaml_of(document: &Node) -> String {
    let mut keys: Vec<_> =
        entries(Some(document)).iter().map(|(key, value)| (key.key_text(), value.clone())).collect();
    keys.sort_by_key(|(key, _)| FIRST_KEYS.iter().position(|first| first == key).unwrap_or(FIRST_KEYS.len()));
    print(&map(keys), Syntax::Yaml)
}

/// The document as a file beside the spec that it came from.
fn printed(document: &Node, origin: &SpecFile, name: &str) -> SpecFile {
    SpecFile::from_text(&origin.path.with_file_name(format!("{name}.yaml")), &yaml_of(document))
}

/// The validator's warnings and errors. One code covers several faults, which the gist tells apart.
fn flaws_of(table: &BuiltTable) -> Result<BTreeSet<(Code, String)>> {
    let report = validate::diagnose(table.delta(), table.catalog.as_ref(), &ValidateOptions::default())?;
    let serious = report.diagnostics.iter().filter(|diagnostic| diagnostic.severity > Severity::Info);
    Ok(serious.map(|diagnostic| (diagnostic.code, gist(&diagnostic.message))).collect())
}

impl SameFailure<'_> {
    fn case_of(&self, document: &Node) -> Result<Option<CheckCase>> {
        let CheckCase { table: first_table, result: first_result } = self.first;
        let name = first_table.built.name();
        if !vouched_filters(document).is_subset(&self.vouched_filters) {
            return Ok(None);
        }
        // An edit may make a spec that no author would, and a panic on one must not cost the report.
        let built = catch_quietly(|| self.bench.build(printed(document, &first_table.spec, name), name));
        let Ok(built) = built else { return Ok(None) };
        let Ok(table) = built? else { return Ok(None) };
        // A count or a step on dat's table is named after another check, with a dot.
        let followers = if first_result.check.contains('.') { None } else { Some("*.*") };
        let results = match self.bench.run(&table, &same_kind_as(&first_result.check), followers) {
            Ok(results) => results,
            // The edit has taken the last such check away.
            Err(error) if error.kind() == ErrorKind::Usage => return Ok(None),
            Err(error) => return Err(error),
        };
        let mut alike =
            results.into_iter().filter(|other| FailureShape::of(other, &table.built) == self.shape);
        let Some(result) = alike.next() else { return Ok(None) };
        // The validator comes last, because most edits lose the failure and so never need it.
        let flaws = flaws_of(&table.built)?;
        let is_as_sound = flaws == self.flaws || (flaws.is_empty() && !self.shape.refusal_passes);
        Ok(is_as_sound.then_some(CheckCase { table, result }))
    }
}

/// A glob for the names that a check may get as commits and files go, since those are numbered.
fn same_kind_as(check: &str) -> String {
    static VERSION: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"^(read|snapshot)_(?:v\d+|latest)\b|\d+").expect("a valid pattern"));
    let glob = VERSION.replace_all(check, |found: &regex::Captures| match found.get(1) {
        Some(kind) => format!("{}_{{v[0-9]*,latest}}", kind.as_str()),
        None => "[0-9]*".to_owned(),
    });
    glob.into_owned()
}

#[cfg(test)]
mod tests {
    use super::same_kind_as;

    #[test]
    fn a_check_may_move_to_another_version() {
        assert_eq!(same_kind_as("read_v12.count"), "read_{v[0-9]*,latest}.count");
        assert_eq!(same_kind_as("v3_refuses_1.on_dat"), "v[0-9]*_refuses_[0-9]*.on_dat");
        assert_eq!(same_kind_as("read_latest_day"), "read_latest_day");
    }
}
