# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: Filters on the edges of a checkpoint's statistics lose no rows, in whichever form it keeps them.
covers: [ckpt.stats-json, ckpt.stats-struct, stats.fields]
# Catches a reader that swaps or misreads `stats_parsed`, or takes absent statistics to mean that nothing matches.
matrix:
  kind: {checkpoint_forms: [classic, json_sidecars]}
  form:
    - {name: text, json: true, struct: false}
    - {name: struct, json: false, struct: true}
    - {name: both, json: true, struct: true}
    - {name: neither, json: false, struct: false}
schema:
  id: long
properties:
  delta.checkpoint.writeStatsAsJson: "{{ form.json }}"
  delta.checkpoint.writeStatsAsStruct: "{{ form.struct }}"
commits:
  - append: {files: [[1, 5], [5, 9, null]]}
  - append: [5, null]
    write: {stats: none}
    then: [{checkpoint: "{{ kind.form }}"}, clean_log]
  - append: [4, 5]
reads:
  - {name: edge, where: id = 5, expect: {count: 4}}
  - {name: ends, where: id <= 1 OR id >= 9, expect: {rows: [1, 9]}}
  - {name: nulls, where: id IS NULL, expect: {count: 2}}
versions: latest
