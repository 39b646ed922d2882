# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A write whose filter skips a file's first pages or row groups changes just the rows that match.
covers: [replay.files, dv.index]
tags: [writer]
source: https://github.com/trinodb/trino/issues/28885
# Catches a writer that counts a row's position among the rows that it has read, or copies only those.
matrix:
  part:
    - {name: pages, write: {page_rows: 100, dictionary: false}}
    - {name: row_groups, write: {row_group_rows: 100}}
  kind: [{name: rewritten, vectors: false}, {name: vectors, vectors: true}]
schema: {id: int, band: int}
properties: {delta.enableDeletionVectors: "{{ kind.vectors }}"}
write: "{{ part.write }}"
versions: latest
commits:
  - append: {generate: {count: 500, columns: {id: i, band: i DIV 100}}}
  - delete: band = 4
    expect: {count: 400, none: band = 4}
  - update: {values: {band: -1}, where: id = 250}
  - merge: {key: [id], rows: [[350, -2]]}
    expect: {count: 400, contains: [[250, -1], [350, -2]], exactly: {count: 398, where: band = id DIV 100}}
