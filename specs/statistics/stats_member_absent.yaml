# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A reader uses what statistics a file has, and assumes nothing of a member that is absent or null.
covers: [stats.fields]
source: https://github.com/delta-io/delta-rs/issues/582
# Catches a reader that requires the member, takes it as zero, or puts the other bound in its place.
matrix:
  m:
    - {name: min, set: {}, unset: [stats.minValues]}
    - {name: max, set: {}, unset: [stats.maxValues]}
    - {name: nulls, set: {}, unset: [stats.nullCount]}
    - {name: count, set: {}, unset: [stats.numRecords]}
    - {name: column, set: {}, unset: [stats.minValues.v, stats.maxValues.v, stats.nullCount.v]}
    - {name: every, set: {stats: "{}"}, unset: []}
    - {name: null_values, set: {stats.minValues.v: null, stats.maxValues.v: null, stats.nullCount.v: null}, unset: []}
    - {name: null_members, set: {stats.minValues: null, stats.maxValues: null, stats.nullCount: null}, unset: []}
schema: {id: int, v: int}
versions: latest
commits:
  - append: [[1, -5], [2, 30], [3, null]]
  - append: [[4, 10]]
tamper:
  - {edit: {commit: 0}, action: add, set: "{{ m.set }}", unset: "{{ m.unset }}"}
reads:
  - {name: above, where: v > 15, expect: {rows: [[2, 30]]}}
  - {name: below, where: v < 0, expect: {rows: [[1, -5]]}}
  - {name: missing, where: v IS NULL, expect: {rows: [[3, null]]}}
  - {name: present, where: id IS NOT NULL, expect: {count: 4}}
