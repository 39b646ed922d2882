//! `dat show`: the stories of the tables of a plan.

use std::path::Path;

use super::document::{Document, Grid};
use super::story::{self, Limits};
use super::wording::{self, joined};
use crate::build::{Plan, PlannedTable, Staged};
use crate::error::Result;
use crate::report::count;
use crate::suite::format::Expected;
use crate::suite::read::BuiltTable;
use crate::suite::table::kind_of;

struct Told {
    file: usize,
    /// Its line in the list of a matrix's variants.
    variant: Vec<String>,
    story: Document,
}

/// Tells the selected tables: of a matrix, all that are asked for with `every_variant`, and else the first.
/// Mistakes are noted in the plan.
pub fn show(plan: &mut Plan, limits: &Limits, every_variant: bool) -> Result<Document> {
    let selected = plan.selected();
    let firsts: Vec<String> =
        selected.chunk_by(|a, b| a.file == b.file).map(|tables| tables[0].table.name.value.clone()).collect();
    let is_alone = selected.len() == 1;
    let tell = |planned: &PlannedTable, staged: &Staged| {
        let (name, mut story) = (&planned.table.name.value, Document::default());
        if every_variant || firsts.contains(name) {
            if !is_alone {
                story.heading(2, name);
            }
            story::tell(&mut story, 3, &planned.table, staged, limits)?;
        }
        Ok(Told { file: planned.file, variant: variant(planned, staged)?, story })
    };
    let told = plan.try_out(&|planned| Path::new("/").join(planned.table.name.as_str()), tell)?;

    let mut document = match &plan.files[..] {
        _ if is_alone => Document::titled(&firsts[0]),
        [only] => Document::titled(&only.path.to_string_lossy()),
        files => Document::titled(&count(files.len(), "spec")),
    };
    for tables in told.chunk_by(|a, b| a.file == b.file) {
        if tables.len() > 1 {
            let file = &plan.files[tables[0].file];
            document.heading(2, &format!("{} of {}", count(tables.len(), "variant"), file.default_name()));
            let matrix = file.document(&mut Default::default()).and_then(|root| root.get("matrix").cloned());
            let axes = matrix.iter().flat_map(|matrix| matrix.entries().unwrap_or_default());
            document.facts(axes.map(|(axis, values)| {
                let values = values.items().unwrap_or_default().iter();
                (axis.key_text(), joined(values.map(|value| value.get("name").unwrap_or(value).key_text())))
            }));
            let mut grid = Grid::with_columns(["table", "versions", "latest", "checks", "protocol"]);
            let shown = limits.items.saturating_mul(4);
            grid.rows.extend(tables.iter().take(shown).map(|table| (' ', table.variant.clone())));
            grid.cuts.extend(
                (tables.len() > shown)
                    .then(|| format!("{} not shown", count(tables.len() - shown, "more variant"))),
            );
            document.grid(grid);
            if !every_variant {
                document.text("Only the first is told here; --only NAME tells another, and --all every one.");
            }
        }
        document.blocks.extend(tables.iter().flat_map(|table| table.story.blocks.clone()));
    }
    Ok(document)
}

fn variant(planned: &PlannedTable, staged: &Staged) -> Result<Vec<String>> {
    let built = BuiltTable::open(staged.path(), kind_of(&planned.table))?;
    let latest = match built.checks.get("read_latest").and_then(|check| check.expected.as_ref()) {
        Some(Expected::Rows { row_count }) => count(*row_count as usize, "row"),
        _ => "an error".to_owned(),
    };
    let versions = planned.table.spec.commits.0.len();
    Ok(vec![
        built.info.name,
        versions.to_string(),
        latest,
        built.checks.len().to_string(),
        wording::protocol(&built.info.protocol),
    ])
}
