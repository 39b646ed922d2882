# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A reader returns a null partition value as null, though the column has a default.
covers: [default.write, quirk.partition-null]
# Catches a reader that takes a null partition value for one that was left out.
schema:
  id: int
  p: {type: string, default: "'usual'"}
partition_by: [p]
versions: latest
commits:
  - append: [{id: 1}, {id: 2, p: null}]
    expect: {rows: [[1, usual], [2, null]]}
