# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A checkpoint keeps each application's last version, and a later commit replaces it even with a lower one.
covers: ["{{ kind.rule }}", replay.txn, txn.non-monotonic, ckpt.content]
# Catches a reader that reads `txn` only from commits, or prefers the checkpoint's.
matrix:
  kind:
    - {name: classic, rule: ckpt.classic, form: {format: classic}}
    - {name: parts, rule: ckpt.multi.name, form: {parts: 4}} # With four, `txn` is not in the first.
    - {name: json, rule: ckpt.uuid, form: {format: v2_json}}
    - {name: parquet_sidecars, rule: ckpt.v2.sidecar, form: {format: v2_parquet, sidecars: 2}}
schema:
  id: long
commits:
  - append: [1]
    txn: [{app: kept, version: 1}, {app: lowered, version: 50}, {app: zero, version: 0}]
  - append: [2]
    txn: {app: kept, version: 5000000000}
    then: [{checkpoint: "{{ kind.form }}"}, clean_log]
  - append: [3]
    txn: {app: lowered, version: 3}
    expect: {rows: [1, 2, 3], log: [{action: txn, has: {appId: lowered, version: 3}}]}
versions: latest
