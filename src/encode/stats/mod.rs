//! A data file's statistics: which columns have them, and their JSON in the log.
//!
//! The validator decides with code of its own what statistics must say. It checks the ones made here, so the
//! two share only the walk over the schema.

mod bound_json;
pub mod parsed;

use super::bounds::{BoundsCollector, GatheredBounds, StatsLeaf};
use crate::model::define::split_list;
use crate::model::rows::LazyRows;
use crate::model::{BuildError, Definition};
use crate::protocol::schema::same_name;
use crate::protocol::{DataType, Field, Schema, keys};
use crate::spec::grammar::{StatsDetail, Write};
use bound_json::{BoundEnd, bound_json, quoted};

/// How many leaves have statistics unless a table property says otherwise.
const USUAL_INDEXED_COLUMNS: usize = 32;

/// The columns that have statistics under one definition.
#[derive(Debug, Default)]
pub struct StatsColumns {
    /// The columns under their stored names, with every field nullable and without metadata.
    schema: Schema,
    /// The leaves of `schema` in order, as positions in the table's rows.
    pub leaves: Vec<StatsLeaf>,
}

impl StatsColumns {
    /// Chooses the columns that the table's properties list, or else the first few. Clustering columns always
    /// have statistics, and partition columns never do.
    pub fn of(definition: &Definition) -> Self {
        let listed = definition.properties.get(keys::STATS_COLUMNS).map(|paths| split_list(paths));
        let indexed = match definition.properties.get(keys::INDEXED_COLUMNS) {
            // The one allowed value that does not parse is -1, which means all columns.
            Some(count) => count.parse().unwrap_or(usize::MAX),
            None => USUAL_INDEXED_COLUMNS,
        };

        let mut leaves = Vec::new();
        let mut leaves_seen = 0;
        for part in definition.schema.parts() {
            // An array or a map is one leaf, and nothing inside it has statistics.
            let Some(path) = part.positions() else { continue };
            if matches!(part.data_type, DataType::Struct(_)) || definition.partition_by.contains(&path[0]) {
                continue;
            }
            leaves_seen += 1;
            let is_chosen = match &listed {
                Some(listed) => is_listed(&part.names(), listed),
                None => leaves_seen <= indexed,
            };
            if is_chosen || is_clustering_column(definition, &path) {
                leaves.push(StatsLeaf { path, data_type: part.data_type.clone() });
            }
        }
        Self { schema: schema_of_leaves(&definition.stored, &leaves, 0), leaves }
    }

    /// Gathers the bounds of `rows`, and gives them as [`Self::to_json`] does.
    pub fn measure(
        &self,
        rows: &LazyRows,
        num_records: u32,
        write: &Write,
    ) -> Result<Option<String>, BuildError> {
        let collector = BoundsCollector::of_rows(rows, &self.leaves)?;
        Ok(self.to_json(num_records, &collector.bounds, write))
    }

    /// Gives the statistics as JSON without `tightBounds`, unless the options leave them out.
    /// `num_records` counts deleted rows too.
    pub fn to_json(&self, num_records: u32, bounds: &[GatheredBounds], write: &Write) -> Option<String> {
        if write.stats == StatsDetail::None {
            return None;
        }
        // The text is put together by hand, as a JSON library would not keep the digits of a wide decimal.
        let mut json = format!(r#"{{"numRecords":{num_records}"#);
        if write.stats == StatsDetail::Full {
            self.push_member(&mut json, "minValues", bounds, &|leaf| bound_json(leaf, BoundEnd::Min, write));
            self.push_member(&mut json, "maxValues", bounds, &|leaf| bound_json(leaf, BoundEnd::Max, write));
        }
        if matches!(write.stats, StatsDetail::Full | StatsDetail::Nulls) {
            self.push_member(&mut json, "nullCount", bounds, &|leaf| Some(leaf.nulls.to_string()));
        }
        json.push('}');
        Some(json)
    }

    /// Appends a member such as `minValues`, unless no leaf has a value for it.
    fn push_member(&self, json: &mut String, name: &str, bounds: &[GatheredBounds], leaf_json: &LeafJson) {
        if let Some(object) = object_json(&self.schema, &mut bounds.iter(), leaf_json) {
            json.push_str(&format!(r#","{name}":{object}"#));
        }
    }
}

/// Gives the JSON of one statistic of a leaf, or `None` to leave the leaf out.
type LeafJson<'a> = dyn Fn(&GatheredBounds) -> Option<String> + 'a;

/// Whether the leaf with these display names is listed, or is inside a struct that is.
fn is_listed(names: &[&str], listed: &[Vec<String>]) -> bool {
    listed.iter().any(|path| {
        path.len() <= names.len() && path.iter().zip(names).all(|(listed, name)| same_name(listed, name))
    })
}

fn is_clustering_column(definition: &Definition, path: &[usize]) -> bool {
    let Some(columns) = &definition.cluster_by else { return false };
    let fields = definition.stored.fields_along(path);
    columns.iter().any(|stored_names| stored_names.iter().eq(fields.iter().map(|field| &field.name)))
}

/// Cuts `stored` down to the leaves. It is the struct that the first `depth` steps of each leaf's path lead
/// to.
fn schema_of_leaves(stored: &Schema, leaves: &[StatsLeaf], depth: usize) -> Schema {
    let mut fields = Vec::new();
    for leaves_of_field in leaves.chunk_by(|left, right| left.path[depth] == right.path[depth]) {
        let first = &leaves_of_field[0];
        let field = &stored.fields[first.path[depth]];
        let data_type = if let DataType::Struct(inner) = &field.data_type {
            DataType::Struct(schema_of_leaves(inner, leaves_of_field, depth + 1))
        } else {
            first.data_type.clone()
        };
        fields.push(Field::new(&field.name, data_type));
    }
    Schema::new(fields)
}

/// Makes a JSON object in the shape of `schema`, or `None` if it would be empty. Each leaf takes the next
/// bounds.
fn object_json<'a>(
    schema: &Schema,
    bounds: &mut impl Iterator<Item = &'a GatheredBounds>,
    leaf_json: &LeafJson,
) -> Option<String> {
    let mut json = String::new();
    for field in &schema.fields {
        let value = if let DataType::Struct(inner) = &field.data_type {
            object_json(inner, bounds, leaf_json)
        } else {
            bounds.next().and_then(leaf_json)
        };
        let Some(value) = value else { continue };
        json.push(if json.is_empty() { '{' } else { ',' });
        json.push_str(&quoted(&field.name));
        json.push(':');
        json.push_str(&value);
    }
    if json.is_empty() {
        return None;
    }
    json.push('}');
    Some(json)
}

/// Adds `tightBounds` to the JSON of statistics.
pub fn with_tight_bounds(json: &str, is_tight: bool) -> String {
    let unclosed = json.strip_suffix('}').unwrap_or(json);
    format!(r#"{unclosed},"tightBounds":{is_tight}}}"#)
}
