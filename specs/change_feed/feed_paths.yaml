# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A change file's path is a URI, relative or absolute, like a data file's.
covers: [cdc.fields, path.uri, path.absolute]
# Catches a reader that decodes cdc paths twice or not at all, or joins an absolute one to the root.
matrix:
  kept:
    - {name: escaped, write: {file_prefix: "a b%20+é", path_encoding: everything}}
    - {name: absolute, write: {paths: absolute}}
schema: {id: int}
properties: {delta.enableChangeDataFeed: true}
write: "{{ kept.write }}"
versions: latest
commits:
  - append: [1, 2]
  - delete: id = 1
  - delete: id = 2
reads:
  - {name: all, changes: {from: 0}, columns: [id, _change_type], expect: {rows: [[1, insert], [2, insert], [1, delete], [2, delete]]}}
