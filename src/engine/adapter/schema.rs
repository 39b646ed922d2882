//! The JSON Schema of the adapter protocol.

use itertools::Itertools;
use schemars::generate::SchemaSettings;
use serde_json::{Value as Json, json};

use super::wire::{
    CountFields, DomainsFields, GreetingLine, HandleLine, PROTOCOL_VERSION, ReaderLine, ReplyLine, TxnFields,
    WriterLine,
};
use crate::engine::catalog::CATALOG_NAMES;
use crate::engine::greeting::{REPRESENTATIONS, S3_STORE, feature_names, op_names};
use crate::engine::write_options::WRITE_OPTIONS;
use crate::engine::{EngineOp, SnapshotAnswer};
use crate::protocol::features::named::UNRATIFIED_ENDINGS;

/// The schema that every line of the protocol fits. Each kind of line has a definition of its own.
pub fn json_schema() -> Json {
    let mut generator = SchemaSettings::draft07().into_generator();
    let lines = [
        generator.subschema_for::<GreetingLine>(),
        generator.subschema_for::<ReaderLine>(),
        generator.subschema_for::<WriterLine>(),
        generator.subschema_for::<HandleLine>(),
        generator.subschema_for::<ReplyLine>(),
    ];
    // A reply does not name its operation, so these are only defined, for a test to pick from.
    generator.subschema_for::<CountFields>();
    generator.subschema_for::<SnapshotAnswer>();
    generator.subschema_for::<TxnFields>();
    generator.subschema_for::<DomainsFields>();

    let mut definitions = Json::Object(generator.take_definitions(true));
    list_names(&mut definitions);
    // On the wire, a snapshot's fields sit beside `status`.
    definitions["SnapshotAnswer"]["properties"]["status"] = json!({"const": "ok"});
    json!({
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "A line of dat's adapter protocol",
        "description": format!("Version {PROTOCOL_VERSION}: a greeting, a request or a reply."),
        "anyOf": lines,
        "definitions": definitions,
    })
}

/// Narrows the fields that are strings in Rust to the names that dat knows.
fn list_names(definitions: &mut Json) {
    definitions["ReaderLine"]["properties"]["op"]["enum"] = json!(EngineOp::READS.map(EngineOp::name));
    definitions["HandleLine"]["properties"]["op"]["enum"] = json!(EngineOp::OF_HANDLES.map(EngineOp::name));

    let features = feature_names().join("|");
    let endings = UNRATIFIED_ENDINGS.join("|");
    let feature_pattern = format!("^({features})({endings})?$");
    let greeting = &mut definitions["GreetingLine"]["properties"];
    greeting["protocolVersion"]["minimum"] = json!(1);
    greeting["protocolVersion"]["maximum"] = json!(PROTOCOL_VERSION);
    greeting["ops"]["minItems"] = json!(1);
    greeting["ops"]["items"]["enum"] = op_names().collect();
    greeting["features"]["items"]["pattern"] = json!(feature_pattern);
    greeting["writerFeatures"]["items"]["pattern"] = json!(feature_pattern);
    greeting["writeOptions"]["items"]["enum"] = json!(WRITE_OPTIONS);
    greeting["stores"]["items"]["enum"] = json!([S3_STORE]);
    greeting["catalogs"]["items"]["enum"] = json!(CATALOG_NAMES);
    greeting["representation"]["items"]["enum"] = json!(REPRESENTATIONS.map(|(name, _)| name));
}
