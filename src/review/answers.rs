//! How two builds of one table differ: in what readers must answer, in bytes, or only in labels.

use arrow::array::RecordBatch;
use indexmap::IndexMap;

use super::document::{Document, Grid, cut};
use super::log::with_short_ids;
use super::story::Limits;
use super::wording::{self, change, first_of, joined, list_change};
use crate::build::Staged;
use crate::compare::{DiffRow, Rows, diff_rows};
use crate::error::{Error, Result};
use crate::protocol::{Field, Schema, Value};
use crate::report::count;
use crate::spec::TableSpec;
use crate::spec::decode::Decode;
use crate::suite::format::{Check, DELTA_FOLDER, Expected, expected_file};
use crate::suite::read::BuiltTable;
use crate::suite::table::kind_of;

const NAMES_SHOWN: usize = 6;
/// The distinct changes of checks that are shown for one table.
const CHANGES_SHOWN: usize = 12;

/// The furthest that a change reaches.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reach {
    Answers,
    Bytes,
    Labels,
}

pub struct Side<'a> {
    spec: &'a TableSpec,
    staged: &'a Staged,
    built: BuiltTable,
}

impl<'a> Side<'a> {
    pub fn open(spec: &'a TableSpec, staged: &'a Staged) -> Result<Self> {
        Ok(Self { spec, staged, built: BuiltTable::open(staged.path(), kind_of(spec))? })
    }

    fn versions(&self) -> String {
        self.spec.spec.commits.0.len().to_string()
    }

    fn refusals(&self) -> Vec<String> {
        let commits = self.spec.spec.commits.0.iter().enumerate();
        let attempts = commits
            .flat_map(|(version, commit)| commit.refuses.iter().map(move |attempt| (version, attempt)));
        attempts
            .map(|(version, attempt)| format!("{} after version {version}", attempt.encode().to_json()))
            .collect()
    }
}

/// `None` if nothing differs.
pub fn compare(old: &Side, new: &Side) -> Result<Option<(Reach, Document)>> {
    let mut document = Document::default();
    let (was, is) = (&old.built.info, &new.built.info);
    let names_only_in = |these: &Side, others: &Side| {
        let names = these.built.checks.keys().filter(|name| !others.built.checks.contains_key(*name));
        first_of(&names.collect::<Vec<_>>(), NAMES_SHOWN)
    };
    let told = [
        ("schema", with_short_ids(&wording::schema_change(&was.schema, &is.schema))),
        ("protocol", change(&wording::protocol(&was.protocol), &wording::protocol(&is.protocol))),
        (
            "properties",
            list_change(&wording::properties(&was.properties), &wording::properties(&is.properties)),
        ),
        ("versions", change(&old.versions(), &new.versions())),
        ("diagnostics", list_change(&was.diagnostics, &is.diagnostics)),
        ("writers must refuse", list_change(&old.refusals(), &new.refusals())),
        ("checks removed", names_only_in(old, new)),
    ];
    document.facts(told.clone());
    checks(&mut document, old, new, &told)?;
    let mut reach = (!document.blocks.is_empty()).then_some(Reach::Answers);

    let files = files(old, new);
    reach = reach.or((!files.is_empty()).then_some(Reach::Bytes));
    document.facts([("files", files)]);
    let [old_write, new_write] = [old, new].map(|side| side.spec.spec.write.encode().to_json());
    if reach.is_some() {
        document.facts([("write", change(&old_write, &new_write))]);
    }
    let sorted = |items: &[String]| {
        items.iter().cloned().collect::<std::collections::BTreeSet<_>>().into_iter().collect::<Vec<_>>()
    };
    let words = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    document.facts([
        ("description", change(&words(&was.description), &words(&is.description))),
        ("covers", list_change(&sorted(&was.covers), &sorted(&is.covers))),
        ("tags", list_change(&sorted(&was.tags), &sorted(&is.tags))),
        (
            "source",
            change(was.source.as_deref().unwrap_or_default(), is.source.as_deref().unwrap_or_default()),
        ),
    ]);
    Ok(reach.or((!document.blocks.is_empty()).then_some(Reach::Labels)).map(|reach| (reach, document)))
}

/// Checks that changed in the same way are told together. `told` has been said of the latest version.
fn checks(document: &mut Document, old: &Side, new: &Side, told: &[(&str, String)]) -> Result<()> {
    let mut groups: IndexMap<_, (Vec<&String>, Grid)> = IndexMap::new();
    for (name, check) in &new.built.checks {
        let (mut changes, mut grid) = (Vec::new(), Grid::default());
        match old.built.checks.get(name) {
            None => changes.push(format!("new, asks for {} → {}", wording::question(check), outcome(check))),
            Some(before) => {
                changes.push(change(&wording::question(before), &wording::question(check)));
                changes.push(change(&outcome(before), &outcome(check)));
                changes.push(list_change(&wording::records(before), &wording::records(check)));
                changes.extend(
                    snapshot(before, check)
                        .into_iter()
                        .filter(|change| told.iter().all(|(_, told)| told != change)),
                );
                if let (Some(Expected::Rows { .. }), Some(Expected::Rows { .. })) =
                    (&before.expected, &check.expected)
                {
                    let (columns, rows) = rows(old, new, name)?;
                    changes
                        .extend(Some(columns).filter(|change| told.iter().all(|(_, told)| told != change)));
                    grid = rows;
                }
            }
        }
        changes.retain(|change| !change.is_empty());
        if changes.is_empty() && !grid.rows.is_empty() {
            changes.push("other rows".to_owned());
        }
        if !changes.is_empty() {
            groups
                .entry((changes.join("; "), grid.lines()))
                .or_insert_with(|| (Vec::new(), grid))
                .0
                .push(name);
        }
    }
    let rest = groups.len().saturating_sub(CHANGES_SHOWN);
    groups.sort_by_cached_key(|_, (_, grid)| grid.rows.is_empty());
    for ((changes, _), (names, grid)) in groups.into_iter().take(CHANGES_SHOWN) {
        document.text(&format!("{}: {changes}", first_of(&names, NAMES_SHOWN)));
        document.grid(grid);
    }
    if rest > 0 {
        document.text(&format!("… {} to checks not shown", count(rest, "more change")));
    }
    Ok(())
}

fn outcome(check: &Check) -> String {
    match (&check.expected, &check.error) {
        (Some(Expected::Rows { row_count }), _) => count(*row_count as usize, "row"),
        (_, Some(error)) => format!("the error {}", error.error_code),
        _ => "those of the log".to_owned(),
    }
}

fn snapshot(old: &Check, new: &Check) -> Vec<String> {
    let (
        Some(Expected::Snapshot { protocol: old_protocol, metadata: was }),
        Some(Expected::Snapshot { protocol, metadata: is }),
    ) = (&old.expected, &new.expected)
    else {
        return Vec::new();
    };
    let schemas = Schema::parse(&was.schema_string).ok().zip(Schema::parse(&is.schema_string).ok());
    let labelled =
        |label: &str, change: String| if change.is_empty() { change } else { format!("{label} {change}") };
    let time = |millis: Option<i64>| {
        millis.map(|millis| Value::Timestamp(millis.saturating_mul(1000)).to_string()).unwrap_or_default()
    };
    let name = |name: &Option<String>| name.clone().unwrap_or_default();
    vec![
        change(&wording::protocol(old_protocol), &wording::protocol(protocol)),
        schemas.map_or_else(
            || change(&was.schema_string, &is.schema_string),
            |(old, new)| with_short_ids(&wording::schema_change(&old, &new)),
        ),
        list_change(&wording::properties(&was.configuration), &wording::properties(&is.configuration)),
        labelled("partitioned by", change(&joined(&was.partition_columns), &joined(&is.partition_columns))),
        labelled("created", change(&time(was.created_time), &time(is.created_time))),
        labelled("id", change(&was.id, &is.id)),
        labelled("name", change(&name(&was.name), &name(&is.name))),
        labelled("description", change(&name(&was.description), &name(&is.description))),
    ]
}

/// How the answer's columns changed, and the rows that differ in the columns that both sides have.
fn rows(old: &Side, new: &Side, check: &str) -> Result<(String, Grid)> {
    let hash = |side: &Side| side.staged.files.get(&expected_file(check)).map(|file| file.hash);
    if hash(old) == hash(new) {
        return Ok(Default::default());
    }
    let (was, is) = (old.built.expected_rows(check)?, new.built.expected_rows(check)?);
    let columns = wording::schema_change(&was.schema, &is.schema);
    let is_shared =
        |field: &&Field| was.schema.field(&field.name).is_some_and(|old| old.data_type == field.data_type);
    let shared = Schema::new(is.schema.fields.iter().filter(is_shared).cloned().collect());
    let diff = diff_rows(&shared, &project(&was, &shared)?, &project(&is, &shared)?);
    let Some(diff) = diff.filter(|_| !shared.fields.is_empty()) else {
        return Ok((columns, Grid::default()));
    };
    // Of a wide table, the first column and those in which the sides differ.
    let limits = Limits::USUAL;
    let differs = |column: &usize| {
        let [went, came] = [&diff.missing, &diff.unexpected]
            .map(|rows| rows.iter().map(|row| &row.cells[*column]).collect::<Vec<_>>());
        *column == 0 || diff.columns.len() <= limits.columns || went != came
    };
    let shown: Vec<usize> = (0..diff.columns.len()).filter(differs).take(limits.columns).collect();
    let mut grid = Grid::with_columns(shown.iter().map(|column| cut(&diff.columns[*column], limits.cell)));
    grid.cuts.extend(
        (shown.len() < diff.columns.len())
            .then(|| format!("{} not shown", count(diff.columns.len() - shown.len(), "more column"))),
    );
    for (sign, verb, rows, total) in [
        ('-', "went", &diff.missing, diff.missing_rows),
        ('+', "came", &diff.unexpected, diff.unexpected_rows),
    ] {
        let repeated = rows
            .iter()
            .flat_map(|row| std::iter::repeat_n(row, row.count.min(limits.rows as u64) as usize))
            .take(limits.rows);
        let cells = |row: &DiffRow| {
            (sign, shown.iter().map(|column| cut(&row.cells[*column], limits.line)).collect())
        };
        let before = grid.rows.len();
        grid.rows.extend(repeated.map(cells));
        let rest = total - (grid.rows.len() - before) as u64;
        grid.cuts.extend(
            (rest > 0).then(|| format!("{} that {verb} not shown", count(rest as usize, "more row"))),
        );
    }
    Ok((columns, grid))
}

fn project(rows: &Rows, shared: &Schema) -> Result<Vec<RecordBatch>> {
    let columns: Vec<usize> = shared.names().filter_map(|name| rows.schema.index_of(name)).collect();
    rows.batches
        .iter()
        .map(|batch| batch.project(&columns).map_err(|cause| Error(cause.to_string())))
        .collect()
}

/// How the files of the Delta table differ, if they do.
fn files(old: &Side, new: &Side) -> String {
    let in_table = |path: &&String| path.strip_prefix(DELTA_FOLDER).is_some_and(|rest| rest.starts_with('/'));
    let (was, is) = (&old.staged.files, &new.staged.files);
    let tallies = [
        (
            is.keys()
                .filter(in_table)
                .filter(|path| was.get(*path).is_some_and(|file| Some(file) != is.get(*path)))
                .count(),
            "changed",
        ),
        (is.keys().filter(in_table).filter(|path| !was.contains_key(*path)).count(), "added"),
        (was.keys().filter(in_table).filter(|path| !is.contains_key(*path)).count(), "removed"),
    ];
    joined(tallies.iter().filter(|(number, _)| *number > 0).map(|(number, verb)| format!("{number} {verb}")))
}
