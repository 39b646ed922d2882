# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A mapped table's columns are found by physical name or id, and returned under their display names.
covers: [cm.mode, cm.read-name, cm.read-id, cm.annotate, cm.parquet, cm.gate, protocol.legacy-reader]
source: https://github.com/delta-io/delta-rs/issues/885
# Catches a reader that looks for display names and returns nulls, matches by position, or honours the mode
# under only one of the protocols that allow it.
matrix:
  mode: [name, id]
  protocol:
    - {name: legacy, versions: {reader: 2, writer: 5}}
    - {name: writer_list, versions: {reader: 2, writer: 7}}
    - {name: both_lists, versions: {reader: 3, writer: 7}}
schema: {low: int, high: int, word: string}
properties: {delta.columnMapping.mode: "{{ mode }}"}
protocol: "{{ protocol.versions }}"
write: {column_order: reversed}
versions: latest
commits:
  - append: [[1, 10, a], [2, null, b]]
    expect: {rows: [[1, 10, a], [2, null, b]], protocol: "{{ protocol.versions }}"}
