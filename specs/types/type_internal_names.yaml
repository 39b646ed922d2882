# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A reader returns the table's own columns where they share a name with something of a reader's.
covers: [schema.field, cm.read-none]
# Catches a reader that hides or overwrites a column named like a field of `add`, one of its own helpers,
# or a column of the change feed, which is off.
matrix:
  like:
    - {name: action, first: path, schema: {path: string, size: long}}
    - {name: helper, first: filename, schema: {filename: string, file_row_number: long}}
    - {name: hidden, first: _metadata, schema: {_metadata: string, _row_index: long}}
    - {name: feed, first: _change_type, schema: {_change_type: string, _commit_version: long}}
schema: "{{ like.schema }}"
versions: latest
commits:
  - append: [[mine, 7], [other, 8]]
    expect: {rows: [[mine, 7], [other, 8]]}
reads:
  - {name: own, where: "{{ like.first }} = 'mine'", expect: {rows: [[mine, 7]]}}
