# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A checkpoint whose sidecar is lost, with no commits to fall back on, cannot be read.
covers: [ckpt.v2.sidecar, ckpt.v2.sidecar-file]
# Catches a reader that lists `_sidecars`, or passes over a missing file, and returns half the table.
matrix:
  format: [v2_json, v2_parquet]
schema:
  id: long
commits:
  - append: {files: [[1], [2], [3]]}
  - append: [4]
    then: [{checkpoint: {format: "{{ format }}", sidecars: 2}}, clean_log]
tamper:
  - remove: {sidecar: 1, index: 1}
invalid: FAILED_READ_FILE
diagnostics: [5105]
