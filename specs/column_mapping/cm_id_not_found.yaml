# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: In id mode a column whose id is not in a file is null, even if the file has a column of its physical name.
covers: [cm.read-id]
# Catches a reader that falls back to names for an id that it cannot find.
schema: {id: int, n: int}
properties: {delta.columnMapping.mode: id}
versions: latest
commits:
  - append: [[1, 10]]
    write: {column_names: display}
  - alter:
      add_columns: {later: {type: int, metadata: {delta.columnMapping.physicalName: n}}}
    expect: {rows: [[1, 10, null]]}
diagnostics: [7202]
