# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: Positions count through the whole file, also when a filter lets a reader skip row groups or pages.
covers: [dv.index, dv.apply]
# Catches a reader that restarts at 0 in each row group, or counts only the rows that it decoded.
matrix:
  split:
    - {name: groups, write: {row_group_rows: 100}}
    - {name: pages, write: {page_rows: 100, dictionary: false}}
    - {name: uneven, write: {row_group_rows: 333, page_rows: 50}}
schema: {id: int, label: string}
properties: {delta.enableDeletionVectors: true}
write: "{{ split.write }}"
versions: latest
commits:
  - append:
      generate: {count: 1000, columns: {id: i, label: "'n' || i"}}
  - delete: id IN (1, 99, 100, 333, 702, 705, 999) OR id BETWEEN 400 AND 499
    expect: {count: 893}
reads:
  - {name: late, where: id BETWEEN 700 AND 706, expect: {rows: [[700, n700], [701, n701], [703, n703], [704, n704], [706, n706]]}}
  - {name: both_ends, where: id < 3 OR id > 996, columns: [label], expect: {rows: [n0, n2, n997, n998]}}
  - {name: over_the_gap, where: id BETWEEN 399 AND 500, columns: [id], expect: {rows: [399, 500]}}
