//! A greeting's names are checked, by dat and by the published schema alike.

use serde_json::{Value as Json, json};

use crate::runner::{Project, Ran};

/// Prints the greeting in a file, and counts two rows in any table.
const ADAPTER: &str = r#"
import sys
print('{"level": "info", "name": "a logger"}')
print(open("greeting.json").read(), flush=True)
for line in sys.stdin:
    print('{"status": "ok", "count": 2}', flush=True)
"#;

/// A sound greeting with these keys replaced. A null removes its key.
fn greeting_with(changes: &Json) -> Json {
    let mut greeting = json!({"name": "mine", "version": "1", "ops": ["count"], "features": []});
    let keys = greeting.as_object_mut().unwrap();
    keys.extend(changes.as_object().unwrap().clone());
    keys.retain(|_, value| !value.is_null());
    greeting
}

fn test_with(project: &Project, greeting: &Json) -> Ran {
    project.write("greeter.py", ADAPTER);
    project.write("greeting.json", &greeting.to_string());
    project.dat("test --engine-cmd 'python3 greeter.py'")
}

/// Whether a line fits one definition of the schema that `dat build` wrote.
pub fn fits(project: &Project, definition: &str, line: &Json) -> bool {
    let mut schema: Json = serde_json::from_str(&project.read("out/schemas/adapter.schema.json")).unwrap();
    schema["anyOf"] = json!([{"$ref": format!("#/definitions/{definition}")}]);
    jsonschema::is_valid(&schema, line)
}

#[test]
fn a_mistake_in_a_greeting_is_an_error_that_names_it() {
    let project = Project::of_faults(&["behaves"]);
    for (changes, part) in [
        (json!({"ops": []}), "`ops` is empty"),
        (json!({"ops": ["count", "Read"]}), "`Read` in `ops`; did you mean `read`?"),
        (json!({"ops": "count"}), "ops: invalid type"),
        (json!({"features": ["deletion_vectors"]}), "did you mean `deletionVectors`?"),
        (json!({"features": ["typeWidenng-preview"]}), "did you mean `typeWidening-preview`?"),
        (json!({"writerFeatures": ["appendonly"]}), "in `writerFeatures`; did you mean `appendOnly`?"),
        (json!({"representation": ["binaryAsString"]}), "did you mean `binary_as_string`?"),
        (json!({"format": "csv"}), "expected `arrow` or `parquet`"),
        (json!({"writer_features": []}), "did you mean `writerFeatures`?"),
        (json!({"ops": null, "op": ["count"]}), "unknown key `op`; did you mean `ops`?"),
        (json!({"ops": null}), "missing field `ops`"),
        (json!({"protocolVersion": 0}), "starts at 1"),
        (json!({"protocolVersion": 2, "newKey": true}), "speaks version 2 of the adapter protocol"),
    ] {
        let greeting = greeting_with(&changes);
        test_with(&project, &greeting).expect(2, &[part]);
        assert!(!fits(&project, "GreetingLine", &greeting), "the schema takes {greeting}");
    }
}

#[test]
fn every_key_and_the_names_of_unratified_features_are_taken() {
    let project = Project::of_faults(&["behaves"]);
    let everything = json!({
        "protocolVersion": 1,
        "features": ["typeWidening-preview", "variantType-preview", "catalogOwned-preview", "geospatial"],
        "writerFeatures": ["checkpointProtection", "collations-preview", "appendOnly"],
        "format": "parquet",
        "representation": ["variant_as_json"],
    });
    for changes in [json!({}), everything] {
        let greeting = greeting_with(&changes);
        test_with(&project, &greeting).expect(0, &["2 pass"]);
        assert!(fits(&project, "GreetingLine", &greeting), "the schema refuses {greeting}");
    }
}
