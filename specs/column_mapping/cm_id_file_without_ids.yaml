# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: In id mode a file without field ids is refused, or read as nulls.
covers: [cm.read-id]
# Catches a reader that falls back to names. The edit puts the table in id mode and gives `m` the file's column name.
may_refuse: true
schema: {n: int}
write: {stats: counts}
versions: latest
commits:
  - append: [1, 2]
  - alter: {set_properties: {delta.columnMapping.mode: name}, add_columns: {m: int}, drop_columns: [n]}
    expect: {rows: [[null], [null]]}
tamper:
  - edit: {commit: 1}
    action: metaData
    set:
      configuration: {delta.columnMapping.mode: id, delta.columnMapping.maxColumnId: "2"}
      schemaString: '{"type":"struct","fields":[{"name":"m","type":"integer","nullable":true,"metadata":{"delta.columnMapping.id":2,"delta.columnMapping.physicalName":"n"}}]}'
diagnostics: [7202]
