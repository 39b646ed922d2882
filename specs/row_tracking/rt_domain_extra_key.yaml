# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A reader passes over the `domainName` that Spark adds to the configuration of row tracking.
covers: [quirk.domain-name, rt.read-id]
# Catches a reader that parses the configuration strictly.
support: should # The protocol gives the configuration a single key.
schema: {word: string}
properties: {delta.enableRowTracking: true}
versions: latest
commits:
  - append: [a, b]
tamper:
  - {edit: {commit: 0}, action: domainMetadata, set: {configuration.domainName: delta.rowTracking}}
reads:
  - {name: ids, columns: [word, _metadata.row_id], expect: {rows: [[a, 0], [b, 1]]}}
