# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A checkpoint of more rows than one batch holds is read to its end.
covers: [ckpt.classic, ckpt.rows, replay.files]
# Catches a reader that stops after 1,024 rows, or applies later removes only to the first batch.
schema:
  id: long
commits:
  - append: {generate: {count: 1100, rows_per_file: 1, columns: {id: i}}}
  - empty:
    then: [checkpoint, clean_log]
  - delete: id % 100 <> 99
    expect: {rows: [99, 199, 299, 399, 499, 599, 699, 799, 899, 999, 1099]}
    then: [vacuum]
versions: latest
