# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A file that the log names is read even if its name starts with a dot or an underscore.
covers: [path.uri, replay.files]
# Catches a reader that hands its files to a scanner which skips hidden ones.
matrix:
  file: [{name: dot, prefix: .}, {name: underscore, prefix: _}]
schema:
  id: long
commits:
  - append: [1]
  - append: [2]
    write: {file_prefix: "{{ file.prefix }}"}
    expect: {rows: [1, 2]}
versions: latest
