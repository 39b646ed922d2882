# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: In name mode the field ids in data files play no part.
covers: [cm.read-name]
# Catches a reader that prefers field ids where a file has them, or needs them.
matrix:
  ids: [none, shifted]
schema: {a: int, b: int, c: int}
properties: {delta.columnMapping.mode: name}
write: {field_ids: "{{ ids }}"}
versions: latest
commits:
  - append: [[1, 2, 3], [4, 5, 6]]
    expect: {rows: [[1, 2, 3], [4, 5, 6]]}
reads:
  - {name: middle, where: b = 5, columns: [a], expect: {rows: [4]}}
diagnostics: "{{ [7202] if ids == 'shifted' else [] }}"
