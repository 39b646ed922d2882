# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A reader parses the schema as JSON, whatever the order of its keys, its spacing and its escapes.
covers: [schema.struct, schema.field, schema.array, schema.map, schema.decimal, meta.schema-string]
# Catches a reader that needs "type" first, or cannot parse "decimal(10, 2)" as the protocol's example spells it.
schema: {é: "decimal(10,2)", a: array<int>, m: "map<string, long>"}
versions: latest
commits:
  - append: [[1.25, [1], {k: 2}]]
    expect: {rows: [[1.25, [1], {k: 2}]]}
tamper:
  - edit: {commit: 0}
    action: metaData
    set:
      schemaString: |
        { "fields": [
            {"metadata": {}, "nullable": true, "type": "decimal(10, 2)", "name": "\u00e9"},
            {"type": {"containsNull": true, "elementType": "integer", "type": "array"},
             "name": "a", "metadata": {}, "nullable": true},
            {"nullable": true, "name": "m", "metadata": {},
             "type": {"valueContainsNull": true, "valueType": "long", "keyType": "string", "type": "map"}}
          ], "type": "struct" }
