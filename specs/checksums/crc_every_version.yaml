# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: Checksum files beside the commits change nothing.
covers: [crc.name, crc.required, crc.optional, crc.reader]
# Catches a reader that takes one for a commit, takes a missing `allFiles` for no files, or uses the latest for time travel.
matrix:
  files: [true, false]
schema:
  id: long
commits:
  - append: {files: [[1], [2]]}
    then: &checksum [{checksum: {all_files: "{{ files }}"}}]
  - alter: {add_columns: {note: string}}
    then: *checksum
  - delete: id = 1
    then: *checksum
    expect: {rows: [[2, null]]}
versions: [0]
