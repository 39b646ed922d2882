# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: Columns whose type needs a feature, or has no Parquet column, work under mapping, vectors and the feed.
covers: [ntz.feature, variant.parquet, void.omit, cm.read-name, cm.read-id, dv.apply, cdc.exclusive]
# Catches a reader that looks for a variant's two parts by physical name or id, shifts a zoneless time on one path,
# or sizes a void column by the file's physical rows.
matrix:
  kind: # The type of `c`, and two of its values.
    - {name: ntz, type: timestamp_ntz, a: "2024-03-10 02:30:00.000001", b: "1969-12-31 23:59:59"}
    - {name: variant, type: variant, a: {k: [1, x]}, b: 7}
    - {name: void, type: void, a: null, b: null}
  other: # The feature that is on beside it.
    - {name: name, mode: name, vectors: false, feed: false}
    - {name: id, mode: id, vectors: false, feed: false}
    - {name: vectors, mode: none, vectors: true, feed: false}
    - {name: feed, mode: none, vectors: false, feed: true}
schema: {c: "{{ kind.type }}", id: int}
properties:
  delta.columnMapping.mode: "{{ other.mode }}"
  delta.enableDeletionVectors: "{{ other.vectors }}"
  delta.enableChangeDataFeed: "{{ other.feed }}"
versions: latest
commits:
  - append: [["{{ kind.b }}", 1], ["{{ kind.a }}", 2], [null, 3]]
  - delete: id = 1
    expect: {rows: [["{{ kind.a }}", 2], [null, 3]]}
reads:
  - name: the_delete
    when: "{{ other.feed }}"
    changes: {from: 1}
    expect: {rows: [["{{ kind.b }}", 1, delete, 1, 2024-01-01T00:00:01Z]]}
