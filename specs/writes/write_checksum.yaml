# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A writer's checksum describes the table at its version, whatever came before.
covers: [crc.required, crc.accurate]
tags: [writer]
# Catches a writer that adds to the last checksum although a version between has none, counts a file twice
# when it gets a deletion vector, takes sizes from a `remove` that has none, or keeps the old metadata.
matrix:
  kind: [{name: rewritten, vectors: false}, {name: vectors, vectors: true}]
schema: {id: int}
properties: {delta.enableDeletionVectors: "{{ kind.vectors }}"}
write: {removes: minimal}
versions: latest
commits:
  - {append: {files: [[1, 2], [3]]}, then: [checksum]}
  - append: [4]
  - {delete: "id IN (1, 3)", then: [checksum]}
  - alter: {set_properties: {team: sales}}
    then: [checksum]
    expect: {rows: [2, 4], files: 2}
