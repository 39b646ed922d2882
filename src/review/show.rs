//! `dat show`: the stories of the tables of a plan.

use std::path::Path;

use super::document::{Document, Grid, Sign};
use super::table::TableBuild;
use super::wording::{self, joined};
use super::{DisplayLimits, story};
use crate::answers::table::kind_of;
use crate::build::{BuildPlan, PlannedTable, Staged};
use crate::error::Result;
use crate::spec::{Mistakes, Node, SpecFile};
use crate::suite::format::Expected;
use crate::suite::read::BuiltTable;
use crate::text::count;

const VARIANT_COLUMNS: [&str; 5] = ["table", "versions", "latest", "checks", "protocol"];

/// What is shown of one table.
struct ShownTable {
    /// Its spec's position in the plan.
    file: usize,
    /// Its row in the list of a matrix's variants.
    variant: Vec<String>,
    /// Empty for a variant that is only listed.
    story: Document,
}

/// Tells the selected tables: of a matrix, all that are asked for with `every_variant`, and else the first.
/// Mistakes are noted in the plan.
pub fn show(plan: &mut BuildPlan, limits: &DisplayLimits, every_variant: bool) -> Result<Document> {
    let selected = plan.selected();
    let is_alone = selected.len() == 1;
    let spec_of_first = selected.first().map_or(0, |planned| planned.file);
    let first_of_each_spec: Vec<String> =
        selected.chunk_by(|a, b| a.file == b.file).map(|tables| tables[0].table.name.value.clone()).collect();

    let shown =
        plan.try_out(&|planned| Path::new("/").join(planned.table.name.as_str()), |planned, staged| {
            let name = &planned.table.name.value;
            let mut story = Document::part(limits);
            if every_variant || first_of_each_spec.contains(name) {
                if !is_alone {
                    story.heading(2, name);
                }
                story::tell(&mut story, 3, &TableBuild::open(&planned.table, staged)?, limits)?;
            }
            Ok(ShownTable { file: planned.file, variant: variant_row(planned, staged)?, story })
        })?;

    let title = match first_of_each_spec.as_slice() {
        [only] if is_alone => only.clone(),
        [_] => plan.files[spec_of_first].path.to_string_lossy().into_owned(),
        specs => count(specs.len(), "spec"),
    };
    let mut document = Document::titled(&title, limits);
    for tables in shown.chunk_by(|a, b| a.file == b.file) {
        if tables.len() > 1 {
            list_variants(&mut document, &plan.files[tables[0].file], tables, limits);
            if !every_variant {
                document.text("Only the first is told here; --only NAME tells another, and --all every one.");
            }
        }
        for table in tables {
            document.append(&table.story);
        }
    }
    Ok(document)
}

/// The axes of a spec's matrix, and a row for each of its tables.
fn list_variants(document: &mut Document, file: &SpecFile, tables: &[ShownTable], limits: &DisplayLimits) {
    document.heading(2, &format!("{} of {}", count(tables.len(), "variant"), file.default_name()));
    let root = file.document(&mut Mistakes::default());
    let axes = root.as_ref().and_then(|root| root.get("matrix")).and_then(Node::entries);
    for (axis, values) in axes.unwrap_or_default() {
        let values = values.items().unwrap_or_default();
        let names = values.iter().map(|value| value.get("name").unwrap_or(value).key_text());
        document.fact(axis.key_text(), &joined(names));
    }

    let mut grid = Grid::with_columns(VARIANT_COLUMNS);
    for table in tables.iter().take(limits.items.saturating_mul(4)) {
        grid.rows.push((Sign::Unsigned, table.variant.clone()));
    }
    grid.note_cut(tables.len() - grid.rows.len(), "variant");
    document.grid(grid);
}

/// A table's cells under [`VARIANT_COLUMNS`].
fn variant_row(planned: &PlannedTable, staged: &Staged) -> Result<Vec<String>> {
    let built = BuiltTable::open(staged.path(), kind_of(&planned.table))?;
    let latest = match built.checks.get("read_latest").and_then(|check| check.expected.as_ref()) {
        Some(Expected::Rows { row_count, .. }) => count(*row_count as usize, "row"),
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
