# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: Parts of two unfinished checkpoints of one version do not add up to a checkpoint.
covers: [ckpt.multi.incomplete, ckpt.multi.name]
# Part 1 of 2 and parts 2 and 3 of 3 are left.
# Catches a reader that groups parts by version alone, and not by their total too.
schema:
  id: long
commits:
  - append: [100]
  - append: {generate: {count: 24, rows_per_file: 1, columns: {id: i}}}
    then:
      - checkpoint: {parts: 2, last_checkpoint: unchanged}
      - checkpoint: {parts: 3, last_checkpoint: unchanged}
    expect: {count: 25}
tamper:
  - remove: _delta_log/00000000000000000001.checkpoint.0000000002.0000000002.parquet
  - remove: _delta_log/00000000000000000001.checkpoint.0000000001.0000000003.parquet
versions: latest
