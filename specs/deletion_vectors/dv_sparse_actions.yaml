# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: Vectors are matched when optional fields are null and removes hold only what they must.
covers: [dv.unique-id, dv.descriptor, remove.required, add.optional]
# Catches a reader that takes `"deletionVector": null` for a vector or `"offset": null` for part of the id,
# or that reads a remove's vector only with `extendedFileMetadata`.
matrix:
  storage: [file, inline]
schema: {id: int}
properties: {delta.enableDeletionVectors: true}
write: {vector_storage: "{{ storage }}", removes: minimal}
versions: latest
commits:
  - append:
      files: [[1, 2, 3, 4], [5]]
    write: {null_fields: true}
  - delete: id = 1
  - delete: id = 3
    write: {null_fields: true}
    expect: {rows: [2, 4, 5], files: 2}
