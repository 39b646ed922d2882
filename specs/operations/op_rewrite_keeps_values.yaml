# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: The rows that an operation only copies come through unchanged, whatever their types.
covers: [data.types, parquet.nested, parquet.timestamp, parquet.decimal]
tags: [writer]
# Catches a writer whose rewrite loses digits, the sign of zero, or the difference between null and empty.
matrix:
  step:
    - {name: delete, commit: {delete: id = 0}}
    - {name: update, commit: {update: {set: {id: 9}, where: id = 0}}}
    - {name: merge, commit: {merge: {key: [id], when_matched: delete, rows: [{id: 0}]}}}
schema: {id: int, d: "decimal(38,18)", x: double, at: timestamp, bytes: binary, text: string, list: array<int>, s: struct<a int>, m: "map<string, int>"}
versions: latest
commits:
  - append:
      - {id: 0}
      - &full [1, 99999999999999999999.999999999999999999, -0.0, 1969-12-31T23:59:59.999999Z, {hex: "00ff"}, "", [], [null], {}]
      - &sparse [2, -0.000000000000000001, NaN, 9999-12-31T23:59:59.999999Z, "", null, [null], null, {k: null}]
  - "{{ step.commit }}"
reads:
  - {name: copied, where: id BETWEEN 1 AND 2, expect: {rows: [*full, *sparse]}}
