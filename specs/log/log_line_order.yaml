# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: The order of a commit's lines means nothing.
covers: [log.unordered, file.key]
# Adds come before removes, and both before the metadata and protocol.
# Catches a reader that needs the schema before the first add, or lets a later line of a commit undo an earlier one.
matrix:
  deletes: [rewrite, vector]
schema: {id: long, city: string}
partition_by: [city]
properties:
  delta.enableDeletionVectors: "{{ deletes == 'vector' }}"
write: {action_order: reversed}
commits:
  - append: [[1, Oslo], [2, Oslo], [3, Oslo], [4, Rome]]
  - delete: id = 1
  - delete: id = 2
    expect: {rows: [[3, Oslo], [4, Rome]]}
versions: latest
