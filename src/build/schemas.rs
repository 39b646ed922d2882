//! The JSON Schemas of the spec, of the JSON files of a suite, and of the adapter protocol.

use schemars::JsonSchema;
use schemars::generate::SchemaSettings;
use serde_json::{Value as Json, json};

use super::output::SCHEMAS_FOLDER;
use crate::coverage::requirements;
use crate::protocol::catalog::CatalogAnswer;
use crate::spec::grammar;
use crate::suite::format::{Check, Manifest, TableInfo, TableMetadata, pretty_json};

/// A comment in every schema, by which dat knows that it wrote the file.
pub const MARK: &str = "Written by `dat build`.";

fn of<T: JsonSchema>() -> Json {
    SchemaSettings::draft07().into_generator().into_root_schema_for::<T>().to_value()
}

/// The spec's schema, in which an editor also finds the ids for `covers`. Any other text is allowed, since
/// `dat coverage` is what holds a spec to them.
fn of_spec() -> Json {
    let mut ids = Vec::new();
    for requirement in requirements::all() {
        ids.push(json!({"const": requirement.id, "description": requirement.statement}));
    }
    ids.push(json!({"type": ["string", "number", "boolean"]}));
    let id = json!({"$ref": "#/definitions/requirement"});
    let mut schema = grammar::json_schema();
    schema["definitions"]["requirement"] = json!({"anyOf": ids});
    schema["properties"]["covers"]["anyOf"] = json!([{"type": ["array", "null"], "items": id}, id]);
    schema
}

/// Each schema's path from the output folder, and its content. `operations.json` is a spec.
pub fn all() -> impl Iterator<Item = (String, Vec<u8>)> {
    let schemas = [
        ("spec", of_spec()),
        ("manifest", of::<Manifest>()),
        ("table_metadata", of::<TableMetadata>()),
        ("table_info", of::<TableInfo>()),
        ("check", of::<Check>()),
        ("catalog", of::<CatalogAnswer>()),
        ("adapter", crate::engine::adapter::json_schema()),
    ];
    schemas.into_iter().map(|(name, mut schema)| {
        schema["$comment"] = MARK.into();
        (format!("{SCHEMAS_FOLDER}/{name}.schema.json"), pretty_json(&schema))
    })
}
