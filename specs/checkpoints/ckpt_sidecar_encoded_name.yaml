# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A sidecar's path is a URI, decoded once.
covers: [ckpt.v2.sidecar, path.uri]
# Catches a reader that decodes the paths of data files but not those of sidecars, or decodes them twice.
schema:
  id: long
commits:
  - append: [1]
  - append: [2]
    then: [{checkpoint: {format: v2_json, sidecars: 1, last_checkpoint: minimal}}, clean_log]
    expect: {rows: [1, 2]}
tamper:
  - {copy: {sidecar: 1}, to: "_delta_log/_sidecars/side car%41.parquet"}
  - {edit: {checkpoint: 1}, action: sidecar, set: {path: side%20car%2541.parquet}}
versions: latest
