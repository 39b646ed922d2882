# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: Only the sidecars that the checkpoint names are read.
covers: [ckpt.v2.sidecar, ckpt.v2.sidecar-file, cleanup.sidecars]
# Catches a reader that reads all of `_sidecars`, where an older checkpoint's files still are.
matrix:
  sidecars: [0, 1]
schema:
  id: long
commits:
  - append: [1]
    then: [{checkpoint: {format: v2_json, sidecars: 1}}]
  - overwrite: [2]
  - append: [3]
    after: 30d # The tombstone of the first file has expired.
    then: [{checkpoint: {format: v2_json, sidecars: "{{ sidecars }}"}}]
    expect: {rows: [2, 3]}
tamper:
  - remove: {commit: 0}
  - remove: {commit: 1}
  - remove: {checkpoint: 0}
versions: latest
