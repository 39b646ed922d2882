# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: The feed ignores an action that it does not know, as a read of the table does.
covers: [log.unknown, cdc.fallback]
# Catches a reader whose feed parses commits with a stricter parser of its own.
schema: {id: int}
properties: {delta.enableChangeDataFeed: true}
versions: latest
commits:
  - append: [1]
    actions: [{futureAction: {}}]
reads:
  - {name: all, changes: {from: 0}, expect: {rows: [[1, insert, 0, 2024-01-01T00:00:00Z]]}}
