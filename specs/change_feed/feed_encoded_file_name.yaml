# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: The feed decodes the path of an added file, as a read of the table does.
covers: [cdc.fallback, path.uri]
# Catches a reader whose feed opens the path as the log spells it.
schema: {id: int}
properties: {delta.enableChangeDataFeed: true}
write: {file_prefix: "a#b"}
versions: latest
commits:
  - append: [1]
reads:
  - {name: all, changes: {from: 0}, expect: {rows: [[1, insert, 0, 2024-01-01T00:00:00Z]]}}
