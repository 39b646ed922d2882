//! One table told from start to end: what it is, what each version did, and what readers are asked.

use arrow::array::ArrayRef;
use foldhash::HashMap;

use super::document::{Document, Grid, cut};
use super::log::{Files, with_short_ids};
use super::wording::{self, joined};
use crate::build::Staged;
use crate::error::Result;
use crate::model::{self, Change, ChangeType, ChangedRows, Definition};
use crate::protocol::{Schema, Value, arrays};
use crate::report::count;
use crate::spec::convert::{self, Syntax};
use crate::spec::decode::{Choice, Decode};
use crate::spec::grammar::{Commit, Operation};
use crate::spec::{Mistakes, Node, TableSpec};
use crate::suite::format::{Check, Expected, expected_file};
use crate::suite::read::BuiltTable;
use crate::suite::table::kind_of;

/// How much of each long thing is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    pub rows: usize,
    pub columns: usize,
    /// Characters of a value.
    pub cell: usize,
    /// Characters of a log entry.
    pub line: usize,
    /// Versions, checks, files and log entries.
    pub items: usize,
}

impl Limits {
    pub const USUAL: Self = Self { rows: 10, columns: 16, cell: 48, line: 240, items: 30 };
    pub const WHOLE: Self =
        Self { rows: usize::MAX, columns: usize::MAX, cell: usize::MAX, line: usize::MAX, items: usize::MAX };

    pub(super) fn is_whole(&self) -> bool {
        self.line == usize::MAX
    }

    pub(super) fn shortened(&self, mut items: Vec<String>) -> Vec<String> {
        let rest = items.len().saturating_sub(self.items);
        items.truncate(self.items);
        items.extend((rest > 0).then(|| format!("… and {rest} more")));
        items
    }

    fn grid(&self, schema: &Schema) -> Grid {
        let mut grid = Grid::with_columns(schema.names().take(self.columns).map(|name| cut(name, self.cell)));
        let rest = schema.fields.len() - grid.columns.len();
        grid.cuts.extend((rest > 0).then(|| format!("{} not shown", count(rest, "more column"))));
        grid
    }

    fn cells(&self, columns: &[ArrayRef], row: usize, schema: &Schema) -> Vec<String> {
        let values = arrays::row_at(&columns[..schema.fields.len()], row, schema);
        values.iter().take(self.columns).map(|value| cut(&value.to_string(), self.cell)).collect()
    }
}

struct Teller<'a> {
    document: &'a mut Document,
    /// The level of the headings inside the story.
    level: usize,
    limits: &'a Limits,
}

/// Adds the story under a heading that the caller has made, one above `level`.
pub fn tell(
    document: &mut Document,
    level: usize,
    table: &TableSpec,
    staged: &Staged,
    limits: &Limits,
) -> Result<()> {
    let changes = model::run(table, &mut Mistakes::default())?;
    let built = BuiltTable::open(staged.path(), kind_of(table))?;
    let mut teller = Teller { document, level, limits };
    teller.introduction(table, &built);
    teller.history(table, &changes, staged)?;
    teller.checks(&built, staged)
}

/// A part of a spec on one line.
fn flow(node: &Node) -> String {
    if node.depth > 0 && node.weight == 1 { String::new() } else { convert::flow(node, Syntax::Yaml) }
}

impl Teller<'_> {
    fn introduction(&mut self, table: &TableSpec, built: &BuiltTable) {
        let (info, spec) = (&built.info, &table.spec);
        self.document.facts([
            ("description", info.description.split_whitespace().collect::<Vec<_>>().join(" ")),
            ("covers", joined(&info.covers)),
            ("tags", joined(&info.tags)),
            ("source", info.source.clone().unwrap_or_default()),
            (
                "invalid",
                spec.invalid
                    .as_ref()
                    .map(|code| format!("readers must refuse it ({})", code.value))
                    .unwrap_or_default(),
            ),
            ("diagnostics", joined(&info.diagnostics)),
            ("write", flow(&spec.write.encode())),
        ]);
    }

    fn history(&mut self, table: &TableSpec, changes: &[Change], staged: &Staged) -> Result<()> {
        let Some(first) = changes.first() else { return Ok(()) };
        self.document.heading(self.level, "Schema and protocol at version 0");
        self.schema(&first.definition.schema);
        self.definition(None, first);

        let mut files = Files::of(staged);
        // The end of a long history is where its point usually is.
        let skipped = self.limits.items / 2..changes.len().saturating_sub(self.limits.items / 2);
        let mut rows = 0;
        for (index, (change, commit)) in changes.iter().zip(&table.spec.commits.0).enumerate() {
            let written = files.written_by(change.version, self.limits)?;
            let (came, went) = tally(change);
            rows += came as i64 - went as i64;
            if skipped.contains(&index) {
                if index == skipped.start {
                    self.document.heading(
                        self.level,
                        &format!("Versions {} to {} are not shown", skipped.start, skipped.end - 1),
                    );
                }
                continue;
            }
            self.document.heading(self.level, &format!("Version {}: {}", change.version, operation(commit)));
            let effect = &change.effect;
            self.document.facts([
                ("time", Value::Timestamp(change.time * 1000).to_string()),
                ("rows", format!("{came} came, {went} went, {rows} in the table")),
                ("data files", format!("{} added, {} removed", effect.added.len(), effect.removed.len())),
                ("write", flow(&commit.write.encode())),
                ("then", joined(commit.then.iter().map(|step| flow(&step.encode())))),
                ("writers must refuse", joined(commit.refuses.iter().map(|attempt| flow(&attempt.encode())))),
                (
                    "commit file",
                    if written.entries.is_none() { "removed later".to_owned() } else { String::new() },
                ),
            ]);
            if let Some(previous) = index.checked_sub(1).map(|before| &changes[before]) {
                self.definition(Some(previous), change);
            }
            self.changed_rows(&effect.changed_rows)?;
            self.details("Files written", written.files);
            self.details("Log entries", written.entries.unwrap_or_default());
        }

        let rest = files.rest(self.limits);
        if !rest.is_empty() || !table.spec.tamper.is_empty() {
            self.document.heading(self.level, "After the last commit");
            let edits = table.spec.tamper.iter().map(|edit| flow(&edit.encode())).collect();
            self.document.facts(self.limits.shortened(edits).into_iter().map(|edit| ("tamper", edit)));
            self.details("Other files", rest);
        }
        Ok(())
    }

    fn details(&mut self, summary: &str, lines: Vec<String>) {
        self.document.lines(&format!("{summary} ({})", lines.len()), self.limits.shortened(lines));
    }

    fn schema(&mut self, schema: &Schema) {
        let mut grid = Grid::with_columns(["column", "type", "metadata"]);
        let shown = self.limits.items.saturating_mul(2);
        for field in schema.fields.iter().take(shown) {
            let cells =
                [field.name.clone(), wording::type_of(field), with_short_ids(&wording::metadata_of(field))];
            grid.rows.push((' ', cells.iter().map(|cell| cut(cell, self.limits.line)).collect()));
        }
        if grid.rows.iter().all(|(_, cells)| cells[2].is_empty()) {
            grid.columns.pop();
            grid.rows.iter_mut().for_each(|(_, cells)| cells.truncate(2));
        }
        grid.cuts.extend(
            (schema.fields.len() > shown)
                .then(|| format!("{} not shown", count(schema.fields.len() - shown, "more column"))),
        );
        self.document.grid(grid);
    }

    /// All of the first version's definition, and what each later one changes.
    fn definition(&mut self, previous: Option<&Change>, change: &Change) {
        let clustering = |definition: &Definition| {
            joined(definition.cluster_by.iter().flatten().map(|path| path.join(".")))
        };
        let told = |describe: &dyn Fn(&Change) -> String| {
            previous.map_or_else(
                || describe(change),
                |previous| wording::change(&describe(previous), &describe(change)),
            )
        };
        let (old, new) = (previous.map(|previous| &previous.definition), &change.definition);
        let properties = wording::properties(&new.properties);
        self.document.facts([
            (
                "schema",
                old.map(|old| with_short_ids(&wording::schema_change(&old.schema, &new.schema)))
                    .unwrap_or_default(),
            ),
            ("protocol", told(&|change| wording::protocol(&change.protocol))),
            ("partitioned by", told(&|change| joined(change.definition.partition_names()))),
            ("clustered by", told(&|change| clustering(&change.definition))),
            (
                "properties",
                old.map_or_else(
                    || joined(&properties),
                    |old| wording::list_change(&wording::properties(&old.properties), &properties),
                ),
            ),
        ]);
    }

    fn changed_rows(&mut self, changed: &[ChangedRows]) -> Result<()> {
        let mut changed: Vec<&ChangedRows> =
            changed.iter().filter(|changed| !changed.rows.is_empty()).collect();
        changed.sort_by_key(|changed| sign(changed) == '+');
        for alike in changed.chunk_by(|a, b| a.definition.has_columns_of(&b.definition)) {
            let schema = &alike[0].definition.schema;
            let mut grid = self.limits.grid(schema);
            for side in alike.chunk_by(|a, b| sign(a) == sign(b)) {
                let columns: Vec<usize> = (0..schema.fields.len()).collect();
                let (mut room, mut rest) = (self.limits.rows, 0);
                for changed in side {
                    let shown = changed.rows.len().min(room.try_into().unwrap_or(u32::MAX));
                    for batch in changed.rows.batches(0..shown, &columns) {
                        let batch = batch?;
                        grid.rows.extend(
                            (0..batch.len)
                                .map(|row| (sign(changed), self.limits.cells(&batch.columns, row, schema))),
                        );
                    }
                    (room, rest) = (room - shown as usize, rest + u64::from(changed.rows.len() - shown));
                }
                let verb = if sign(side[0]) == '+' { "came" } else { "went" };
                grid.cuts.extend(
                    (rest > 0).then(|| format!("{} that {verb} not shown", count(rest as usize, "more row"))),
                );
            }
            self.document.grid(grid);
        }
        Ok(())
    }

    fn checks(&mut self, built: &BuiltTable, staged: &Staged) -> Result<()> {
        self.document
            .heading(self.level, &format!("What readers are asked: {}", count(built.checks.len(), "check")));
        let mut checks: Vec<(&String, &Check)> = built.checks.iter().collect();
        // The author's own reads say the most, so they come before the automatic ones.
        let is_automatic = |name: &str, check: &Check| {
            check.query.version.is_some_and(|version| name.ends_with(&format!("_v{version}")))
        };
        checks.sort_by_key(|(name, check)| {
            (!name.ends_with("_latest"), is_automatic(name, check), check.query.version)
        });
        let mut first_with: HashMap<u128, &str> = HashMap::default();
        for (name, check) in checks.iter().take(self.limits.items) {
            let (mut answer, mut grid) = (String::new(), Grid::default());
            match (&check.expected, &check.error) {
                (Some(Expected::Rows { row_count }), _) => {
                    answer = count(*row_count as usize, "row");
                    let hash = staged.files.get(&expected_file(name)).map(|file| file.hash);
                    match hash
                        .map(|hash| *first_with.entry(hash).or_insert(name))
                        .filter(|first| first != name && *row_count > 0)
                    {
                        Some(first) => answer += &format!(", as in {first}"),
                        None if *row_count > 0 => grid = self.answer(built, name, *row_count)?,
                        None => {}
                    }
                }
                (Some(Expected::Snapshot { protocol, metadata }), _) => {
                    let columns = Schema::parse(&metadata.schema_string)
                        .map(|schema| count(schema.fields.len(), "column"));
                    answer = joined(
                        [wording::protocol(protocol)]
                            .into_iter()
                            .chain(columns)
                            .chain(wording::records(check)),
                    );
                }
                (None, error) => answer.extend(
                    error
                        .iter()
                        .map(|error| format!("an error, {}: {}", error.error_code, error.error_message)),
                ),
            }
            self.document.text(&format!("{name}: {} → {answer}", wording::question(check)));
            self.document.grid(grid);
        }
        if checks.len() > self.limits.items {
            self.document
                .text(&format!("… {} not shown", count(checks.len() - self.limits.items, "more check")));
        }
        Ok(())
    }

    fn answer(&self, built: &BuiltTable, check: &str, total: u64) -> Result<Grid> {
        let rows = built.first_rows_in(&expected_file(check), self.limits.rows)?;
        let mut grid = self.limits.grid(&rows.schema);
        for batch in &rows.batches {
            grid.rows.extend(
                (0..batch.num_rows()).map(|row| (' ', self.limits.cells(batch.columns(), row, &rows.schema))),
            );
        }
        let rest = total.saturating_sub(grid.rows.len() as u64);
        grid.cuts.extend((rest > 0).then(|| format!("{} not shown", count(rest as usize, "more row"))));
        Ok(grid)
    }
}

fn sign(changed: &ChangedRows) -> char {
    if matches!(changed.change_type, ChangeType::Insert | ChangeType::UpdatePostimage) { '+' } else { '-' }
}

/// How many rows came, and how many went.
fn tally(change: &Change) -> (u64, u64) {
    let with = |wanted| {
        let changed = change.effect.changed_rows.iter().filter(|changed| sign(changed) == wanted);
        changed.map(|changed| u64::from(changed.rows.len())).sum()
    };
    (with('+'), with('-'))
}

/// The operation as the spec has it, less its rows.
fn operation(commit: &Commit) -> String {
    let Some((name, value)) = commit.operation.as_deref().map(Operation::encode_entry) else {
        return String::new();
    };
    let is_told =
        |(key, _): &&(Node, Node)| !["rows", "files", "generate", "schema"].contains(&key.key_text());
    let detail = match (value.text(), value.entries()) {
        (Some(text), _) => text.to_owned(),
        (_, Some(entries)) => flow(&Node::map(entries.iter().filter(is_told).cloned().collect(), value.span)),
        _ => String::new(),
    };
    cut(format!("{} {detail}", name.key_text()).trim_end(), 160)
}
