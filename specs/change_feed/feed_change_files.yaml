# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A version with change files takes its changes from all of them, and from nothing else.
covers: [cdc.exclusive, cdc.change-type, cdc.fields, cdc.location, cdc.enabled, log.unordered]
# Catches a reader that adds the rewritten files' rows, decides at the first action, skips `cdc` actions for their
# `dataChange: false`, swaps the images, or, as Sail did, returns the table instead of its changes.
matrix:
  order: [usual, reversed]
schema: {id: int, n: int}
properties: {delta.enableChangeDataFeed: true}
write: {action_order: "{{ order }}"}
versions: latest
commits:
  - append: [[1, 10], [2, 20], [3, 30]]
  - update: {set: {n: n + 1}, where: id = 2}
    expect:
      log: [{action: cdc, has: {dataChange: false}}, {action: add}, {action: remove}]
  - delete: id = 1
    expect: {rows: [[2, 21], [3, 30]]}
reads:
  - name: update_and_delete
    changes: {from: 1}
    expect:
      rows:
        - [2, 20, update_preimage, 1, 2024-01-01T00:00:01Z]
        - [2, 21, update_postimage, 1, 2024-01-01T00:00:01Z]
        - [1, 10, delete, 2, 2024-01-01T00:00:02Z]
