# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A filter or projection on the feed applies to each change row, and to the feed's own columns.
covers: [cdc.exclusive, cdc.fallback, cdc.extra-columns]
# Catches a reader that skips a commit's change files by its adds' statistics, or falls back to adds and
# removes once a filter has pruned all its change files.
schema: {id: int, n: int, part: string}
partition_by: [part]
properties: {delta.enableChangeDataFeed: true}
versions: latest
commits:
  - append: [[1, 10, x], [2, 20, x], [3, 30, y]]
  - update: {set: {n: 99}, where: id = 1}
  - delete: part = 'y'
reads:
  - {name: old_value, changes: {from: 1}, where: n = 10, expect: {rows: [[1, 10, x, update_preimage, 1, 2024-01-01T00:00:01Z]]}}
  - {name: copied_row, changes: {from: 1}, where: id = 2, expect: {count: 0}}
  - {name: by_type, changes: {from: 0}, where: _change_type = 'delete', columns: [id, part], expect: {rows: [[3, y]]}}
  - name: by_version
    changes: {from: 0}
    where: _commit_version >= 1
    columns: [_commit_version, _change_type]
    expect: {rows: [[1, update_preimage], [1, update_postimage], [2, delete]]}
