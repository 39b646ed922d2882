# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: Of several complete checkpoints of one version, a reader uses exactly one.
covers: [ckpt.choose]
# Catches a reader that reads every checkpoint file of the version and so doubles the rows.
matrix:
  pair:
    - {name: classic_parts, first: {format: classic}, second: {parts: 2}}
    - {name: two_three_parts, first: {parts: 2}, second: {parts: 3}}
    - {name: classic_uuid, first: {naming: classic, sidecars: 1}, second: {format: v2_json, sidecars: 2}}
    - {name: two_uuids, first: {format: v2_parquet}, second: {format: v2_parquet, sidecars: 2}}
  hint: [full, unchanged]
schema:
  id: long
commits:
  - append: {files: [[1], [2], [3], [4], [5]]}
  - append: [6]
    then:
      - checkpoint: "{{ dict(pair.first, last_checkpoint=hint) }}"
      - checkpoint: "{{ dict(pair.second, last_checkpoint='unchanged') }}"
      - clean_log
    expect: {rows: [1, 2, 3, 4, 5, 6]}
versions: latest
