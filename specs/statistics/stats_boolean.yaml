# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A reader filters a boolean column rightly, with or without bounds for it.
covers: [stats.fields]
source: https://github.com/pola-rs/polars/issues/26444
# Catches a reader that takes absent boolean bounds as false, or orders true below false.
matrix:
  bounds: [{name: bounded, written: true}, {name: unbounded, written: false}]
schema: {id: int, b: boolean}
write: {boolean_stats: "{{ bounds.written }}"}
versions: latest
commits:
  - append:
      files: [[[1, true], [2, false], [3, null]], [[4, true]], [[5, false]]]
    expect: {files: 3}
reads:
  - {name: bare, where: b, expect: {rows: [[1, true], [4, true]]}}
  - {name: negated, where: NOT b, expect: {rows: [[2, false], [5, false]]}}
  - {name: equal, where: b = true, expect: {rows: [[1, true], [4, true]]}}
  - {name: not_true, where: b IS NOT TRUE, expect: {rows: [[2, false], [3, null], [5, false]]}}
