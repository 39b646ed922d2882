# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A file that loses its last row gives no rows, whether it is removed or kept with a vector of them all.
covers: [dv.apply, file.key, replay.files]
# Catches a reader that takes an empty selection for no selection, ends the scan at an empty file,
# or fails to match a remove that carries a vector.
matrix:
  emptied:
    - {name: keep, files: 3}
    - {name: remove, files: 1}
schema: {id: int}
properties: {delta.enableDeletionVectors: true}
write: {emptied_files: "{{ emptied.name }}"}
versions: latest
commits:
  - append:
      files: [[1, 2, 3], [4, 5], [6]]
  - delete: id = 2
  - delete: id IN (1, 3, 6)
    expect: {rows: [4, 5], files: "{{ emptied.files }}"}
  - delete: id > 0
    expect: {count: 0}
reads:
  - {name: one_file_left, version: 2, expect: {rows: [4, 5]}}
