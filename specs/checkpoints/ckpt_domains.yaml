# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A checkpoint keeps the live domains, and later commits replace or remove them.
covers: ["{{ kind.rule }}", replay.domain, ckpt.excluded, domain.preserve]
# Catches a reader that reads domains only from commits, or lets the checkpoint's copy outlive a later tombstone.
matrix:
  kind: {checkpoint_forms: [classic, parts, json, parquet_sidecars]}
schema:
  id: long
commits:
  - append: [1]
    domains: {kept: one, changed: one, early: one, late: one}
  - empty:
    domains: {early: null}
    then: [{checkpoint: "{{ kind.form }}"}, clean_log]
  - append: [2]
    domains: {changed: two, late: null}
    expect: {rows: [1, 2], log: [{action: domainMetadata, count: 1, has: {domain: late, removed: true}}]}
versions: latest
