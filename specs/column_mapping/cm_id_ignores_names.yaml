# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: In id mode the names in data files play no part, even when they are other columns' physical names.
covers: [cm.read-id, cm.log-names]
# Catches a reader that treats id mode as name mode, tries names first, or pushes a filter into Parquet by name.
schema:
  a: {type: int, metadata: {delta.columnMapping.physicalName: b}}
  b: {type: int, metadata: {delta.columnMapping.physicalName: a}}
properties: {delta.columnMapping.mode: id}
versions: latest
commits:
  - append: [[1, 100], [2, 200]]
    write: {column_names: display}
  - append: [[3, 300]]
    expect: {rows: [[1, 100], [2, 200], [3, 300]]}
reads:
  - {name: filtered, where: a >= 2 AND a < 10, columns: [b], expect: {rows: [200, 300]}}
diagnostics: [7202]
