# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: Domain names and configurations are exact text.
covers: [domain.fields, domain.reader]
# Catches a reader that parses the configuration as JSON, takes an empty one for a removal, or folds names.
schema:
  id: long
commits:
  - append: [1]
    domains: {notes: "not {json", Notes: "", deltas.x: '{ "b": 1.0,  "a": "é" }'}
    expect: {rows: [1], log: [{action: domainMetadata, count: 3, has: {removed: false}}]}
versions: latest
