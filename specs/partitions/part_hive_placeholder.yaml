# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A reader returns Hive's name for a null folder as a plain string when the log holds it as a value.
covers: [partition.string, data.partition-from-log]
# Catches a reader that maps the placeholder to null, or returns it for the real null that shares its folder.
schema: {id: int, p: string}
partition_by: [p]
versions: latest
commits:
  - append: [[1, __HIVE_DEFAULT_PARTITION__], [2, null]]
    expect:
      rows: [[1, __HIVE_DEFAULT_PARTITION__], [2, null]]
      log: [{action: add, count: 1, has: {partitionValues.p: __HIVE_DEFAULT_PARTITION__}}]
reads:
  - {name: missing, where: p IS NULL, expect: {rows: [[2, null]]}}
