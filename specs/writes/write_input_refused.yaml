# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A writer refuses values that a column cannot hold, and columns that the table lacks.
covers: [data.types]
tags: [writer]
source: https://github.com/delta-io/delta-rs/issues/3917
# Catches a writer that stores a date as its number of days, wraps a number or turns it into null, or silently
# drops a column or a field.
schema: {id: int, n: long, s: struct<a int>}
versions: latest
commits:
  - append: [[1, 7, [1]]]
    expect: {rows: [[1, 7, [1]]]}
    refuses:
      - append: {columns: "id int, n date, s struct<a int>", rows: [[2, 2024-05-06, [1]]]}
      - append: {columns: "id int, n string, s struct<a int>", rows: [[2, seven, [1]]]}
      - append: {columns: "id long, n long, s struct<a int>", rows: [[4294967298, 7, [1]]]}
      - append: {columns: "id int, n long, s int", rows: [[2, 7, 1]]}
      - append: {columns: "id int, n long, s struct<a int>, extra int", rows: [[2, 7, [1], 9]]}
      - append: {columns: "id int, n long, s struct<a int, extra int>", rows: [[2, 7, [1, 9]]]}
      - overwrite: {columns: "id int, n date, s struct<a int>", rows: [[2, 2024-05-06, [1]]]}
