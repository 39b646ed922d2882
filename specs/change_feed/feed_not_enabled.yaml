# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A table that only supports the feed has none, and a reader should say so.
covers: [cdc.enabled, feature.active]
# Catches a reader that goes by the protocol alone. The protocol does not order a refusal, so this is `should`.
schema: {id: int}
features: [changeDataFeed]
versions: latest
commits:
  - append: [1, 2]
  - delete: id = 1
    expect: {rows: [2], log: [{action: cdc, count: 0}]}
reads:
  - {name: all, changes: {from: 0}, expect: {error: DELTA_MISSING_CHANGE_DATA}}
