# The lists that a `matrix` can take by name. docs/spec.md describes them.

checkpoint_forms:
  - {name: classic, rule: ckpt.classic, form: {format: classic}}
  - {name: parts, rule: ckpt.multi.name, form: {parts: 3}}
  - {name: json, rule: ckpt.uuid, form: {format: v2_json}}
  - {name: json_sidecars, rule: ckpt.v2.sidecar, form: {format: v2_json, sidecars: 2}}
  - {name: parquet, rule: ckpt.uuid, form: {format: v2_parquet}}
  - {name: parquet_sidecars, rule: ckpt.v2.sidecar, form: {format: v2_parquet, sidecars: 2}}
  - {name: classic_name, rule: ckpt.v2.compat, form: {naming: classic, sidecars: 2}}

table_kinds:
  - {name: plain, by: [], properties: {}}
  - {name: vectors, by: [], properties: {delta.enableDeletionVectors: true}}
  - {name: partitions, by: [part], properties: {}}
  - {name: feed, by: [], properties: {delta.enableChangeDataFeed: true}}
  - {name: tracking, by: [], properties: {delta.enableRowTracking: true}}
