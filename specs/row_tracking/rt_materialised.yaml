# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A rewritten file's hidden columns give the ids and versions where they are not null, and are no part of the table.
covers: [rt.read-id, rt.read-version, rt.hidden, rt.preserve, rt.column-names, rt.stable-unique]
# Catches a reader that ignores the hidden columns, returns them, takes id 0 for absent, does not fall back for a null,
# or looks for them through column mapping.
matrix:
  mode: [none, name, id]
  deletes: [rewrite, vector]
schema: {word: string, n: int}
properties: {delta.enableRowTracking: true, delta.enableDeletionVectors: true, delta.columnMapping.mode: "{{ mode }}"}
write: {deletes: "{{ deletes }}"}
versions: latest
commits:
  - append: [[a, 1], [b, 2], [c, 3], [d, 4]]
  - delete: word = 'b'
  - update: {set: {n: 30}, where: word = 'c'}
    expect: {rows: [[a, 1], [c, 30], [d, 4]]}
reads:
  - {name: ids, columns: [word, _metadata.row_id], expect: {rows: [[a, 0], [c, 2], [d, 3]]}}
  - {name: versions, columns: [word, _metadata.row_commit_version], expect: {rows: [[a, 0], [c, 2], [d, 0]]}}
