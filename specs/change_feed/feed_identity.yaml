# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: The feed of a table with an identity column is read across inserts, each of which moves the high water mark.
covers: [cdc.fallback, meta.replace, identity.mark]
# Catches a reader that compares the schemas at the ends of the range with their column metadata.
schema: {id: {type: long, identity: {}}, name: string}
properties: {delta.enableChangeDataFeed: true}
versions: latest
commits:
  - append: [{name: a}]
  - append: [{name: b}]
    expect: {log: [{action: metaData, count: 1}]}
reads:
  - name: across
    changes: {from: 0}
    expect: {rows: [[1, a, insert, 0, 2024-01-01T00:00:00Z], [2, b, insert, 1, 2024-01-01T00:00:01Z]]}
