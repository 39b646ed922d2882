# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: String bounds are used as they are written, however short they are cut and if one is missing.
covers: [stats.fields, stats.truncation, text.string-maximum]
# Catches a reader that trims a bound, takes only one of 32 characters as cut, or puts the minimum for a missing
# maximum. The protocol does not fix the prefix's length, and Spark leaves out a maximum that it cannot round up.
matrix:
  max:
    # Only a footnote allows a maximum below a value.
    - {name: cut_short, set: {stats.maxValues.s: zebr}, unset: [], level: should, codes: [8106]}
    - {name: missing, set: {}, unset: [stats.maxValues.s], level: must, codes: []}
schema: {id: int, s: string}
versions: latest
commits:
  - append: [[1, " ant"], [2, zebra]]
    expect: {log: [{action: add, has: {stats.minValues.s: " ant"}}]}
tamper:
  - {edit: {commit: 0}, action: add, set: "{{ max.set }}", unset: "{{ max.unset }}"}
reads:
  - {name: at_min, where: "s = ' ant'", expect: {rows: [[1, " ant"]]}}
  - {name: at_max, where: "s = 'zebra'", level: "{{ max.level }}", expect: {rows: [[2, zebra]]}}
diagnostics: "{{ max.codes }}"
