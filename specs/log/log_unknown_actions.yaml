# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: Actions that a reader does not know are skipped, whatever they hold.
covers: [log.unknown]
# Catches a reader that fails on them, stops at them, or finds `add` and `protocol` by searching a line's text.
schema:
  id: long
commits:
  - append: [1]
    actions:
      - future: {add: {path: no.parquet}, protocol: {minReaderVersion: 99}}
      - add: {path: gone.parquet, partitionValues: {}, size: 1, modificationTime: 0, dataChange: true}
  - append: [2]
    actions:
      - addIndex: {path: no.parquet, partitionValues: {}, size: 1, modificationTime: 0, dataChange: true}
      - marks: [1, two, null]
      - remove: {path: gone.parquet, dataChange: true}
    expect: {rows: [1, 2]}
versions: latest
