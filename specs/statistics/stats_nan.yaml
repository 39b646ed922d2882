# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A reader finds the ordinary numbers in a file that also holds NaN or infinity, however the bounds treat those.
covers: [stats.fields, quirk.stats-format]
# Catches a reader that fails on the bounds "NaN" and "Infinity", skips because nothing is <= NaN, or takes
# bounds that leave NaN out for a constant column. The first three filters have one answer under IEEE and Spark ordering.
matrix:
  type: [float, double]
  nan: # How the bounds treat NaN. The protocol does not say what a maximum of "NaN" admits, hence `should`.
    - {name: omit, level: must, codes: []}
    - {name: text, level: should, codes: []}
    - {name: ignore, level: must, codes: [8108]}
schema: {id: int, v: "{{ type }}"}
write: {nan_stats: "{{ nan.name }}"}
versions: latest
diagnostics: "{{ nan.codes }}"
commits:
  - append:
      files: [[[1, 1.5], [2, NaN]], [[3, NaN]], [[4, -Infinity], [5, 2.5], [6, Infinity]]]
    expect: {files: 3}
reads:
  # The protocol has no say on how NaN is compared with a decimal constant, so a refusal is advisory.
  - {name: equal, where: v = 1.5, level: "{{ nan.level }}", support: should, expect: {rows: [[1, 1.5]]}}
  - {name: below, where: v < 2, level: "{{ nan.level }}", support: should,
     expect: {rows: [[1, 1.5], [4, -Infinity]]}}
  - {name: between, where: v >= 1.5 AND v <= 2.5, level: "{{ nan.level }}", support: should,
     expect: {rows: [[1, 1.5], [5, 2.5]]}}
  - {name: present, where: v IS NOT NULL, expect: {count: 6}}
  - {name: above, where: v > 100, expect: {rows: [[2, NaN], [3, NaN], [6, Infinity]]}}
