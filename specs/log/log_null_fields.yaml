# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: An optional field that is null is the same as one left out.
covers: [add.optional, remove.optional, meta.fields]
# Catches a reader that takes `"deletionVector": null` for a vector, or fails on `"stats": null`.
schema:
  id: long
write: {null_fields: true, stats: none, removes: minimal}
commits:
  - append: {files: [[1], [2]]}
  - delete: id = 1
    expect: {rows: [2]}
versions: latest
