# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A reader returns a partition column once when some data files hold it too.
covers: [data.partition-from-log, data.partition-complete]
# Catches a reader that doubles the column, shifts the others, or looks for it in every file after finding it in one.
schema: {p: int, id: int, q: string, n: int}
partition_by: [p, q]
versions: latest
commits:
  - append: [[10, 1, a, 100], [null, 2, null, 200]]
    write: {partition_columns_in_file: true}
  - append: [[10, 3, b, 300]]
  - append: [[20, 4, a, 400]]
    write: {partition_columns_in_file: true, column_order: reversed}
    expect:
      rows: [[10, 1, a, 100], [null, 2, null, 200], [10, 3, b, 300], [20, 4, a, 400]]
reads:
  - {name: equal, where: p = 10, expect: {count: 2, all: "id IN (1, 3)"}}
  - {name: data, columns: [n, id], expect: {rows: [[100, 1], [200, 2], [300, 3], [400, 4]]}}
