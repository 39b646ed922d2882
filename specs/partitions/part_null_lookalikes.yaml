# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A reader returns "null", "None", a space and their like as the strings that they are.
covers: [partition.string, quirk.partition-null]
# Catches a reader that takes a word for null, or trims a value until it is empty.
schema: {id: int, p: string}
partition_by: [p]
write: {paths: flat}
versions: latest
commits:
  - append: &rows [[1, "null"], [2, "NULL"], [3, None], [4, " "], [5, '\N'], [6, NaN], [7, '""'], [8, null]]
    expect: {rows: *rows, files: 8}
reads:
  - {name: missing, where: p IS NULL, expect: {rows: [[8, null]]}}
  - {name: word, where: p = 'null', expect: {rows: [[1, "null"]]}}
  - {name: present, where: p IS NOT NULL, expect: {count: 7}}
