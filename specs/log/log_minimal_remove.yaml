# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A `remove` with only `path` and `dataChange` removes its file.
covers: [remove.required, remove.optional, file.key]
# Catches a reader that needs `deletionTimestamp`, keys files by partition values too, or prunes such a remove under a filter.
schema: {id: long, city: string}
partition_by: [city]
write: {removes: minimal}
commits:
  - append: {files: [[[1, Oslo], [2, Rome]], [[3, Oslo]]]}
  - delete: id = 1
    expect: {rows: [[2, Rome], [3, Oslo]], log: [{action: remove, lacks: [partitionValues, size, deletionTimestamp]}]}
reads:
  - {name: pruned, where: "city = 'Oslo'", expect: {rows: [[3, Oslo]]}}
versions: latest
