# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A `sidecar` or `checkpointMetadata` in a commit plays no part in replay.
covers: [log.no-v2-actions]
# The sidecar is real, and lists a file that has been removed.
# Catches a reader that follows sidecar actions wherever it meets them.
schema:
  id: long
commits:
  - append: [1]
    then: [{checkpoint: {sidecars: 1}}]
  - overwrite: [2]
  - empty:
    actions:
      - checkpointMetadata: {version: 2}
      - sidecar: {path: old.parquet, sizeInBytes: 1, modificationTime: 0}
    expect: {rows: [2]}
tamper:
  - {copy: {sidecar: 0}, to: _delta_log/_sidecars/old.parquet}
may_refuse: true # No writer may put them there.
diagnostics: [2206]
versions: latest
