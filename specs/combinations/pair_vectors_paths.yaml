# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A vector belongs to its file however the file's path is written.
covers: [dv.apply, dv.relative, path.uri, path.absolute, file.key]
# Catches a reader that files vectors under the encoded path and looks them up by the decoded one, or by file name.
matrix:
  path:
    - {name: escaped, write: {file_prefix: "a b%20+é", path_encoding: everything}}
    - {name: absolute, write: {paths: absolute}}
schema: {id: int, part: string}
partition_by: [part]
properties: {delta.enableDeletionVectors: true}
write: "{{ path.write }}"
versions: latest
commits:
  - append: [[1, "a b%"], [2, "a b%"], [3, c], [4, c]]
  - delete: id IN (1, 4)
    expect: {rows: [[2, "a b%"], [3, c]]}
