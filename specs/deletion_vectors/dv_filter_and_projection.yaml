# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A vector is applied before the filter, whichever columns are asked for.
covers: [dv.apply, dv.index]
# Catches a reader that numbers the rows which pass the filter, deletes by value rather than position,
# or skips the vector when it reads only some columns.
schema: {colour: string, n: int}
properties: {delta.enableDeletionVectors: true}
versions: latest
commits:
  - append: [[red, 1], [blue, 2], [red, 3], [blue, 4], [blue, null], [blue, 6], [red, 7]]
  - delete: n IN (1, 4)
    expect: {count: 5}
reads:
  - {name: blue, where: colour = 'blue', expect: {rows: [[blue, 2], [blue, null], [blue, 6]]}}
  - {name: a_deleted_row, where: n = 4, expect: {count: 0}}
  - {name: colours, columns: [colour], expect: {rows: [blue, red, blue, blue, red]}}
