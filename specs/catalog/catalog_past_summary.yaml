# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A checkpoint, a compaction or a checksum past the catalog's version is ignored.
covers: [catalog.read, lastckpt.hint, compact.optional, crc.reader]
# Catches a reader that cuts off the commits at the catalog's version, and then trusts `_last_checkpoint`, the newest
# checkpoint, a compaction that reaches past it, or the newest checksum.
matrix:
  file:
    - {name: checkpoint, step: checkpoint}
    - {name: compaction, step: {compact_log: {from: 2}}}
    - {name: checksum, step: {checksum: {all_files: true}}}
schema: {id: int}
features: [catalogManaged]
diagnostics: [6508]
commits:
  - append: [1]
  - {append: [2], then: [checkpoint, clean_log]}
  - append: [3]
    expect: {rows: [1, 2, 3]}
past_catalog:
  - overwrite: [99]
    then: ["{{ file.step }}"]
reads:
  - {name: no_later_rows, where: id = 99, expect: {count: 0}}
  - {name: past, version: 3, expect: {error: DELTA_VERSION_NOT_FOUND}}
