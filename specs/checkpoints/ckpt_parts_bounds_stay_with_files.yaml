# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: Each file keeps its own statistics when a checkpoint spreads the files over several parts.
covers: [ckpt.multi.name, stats.fields]
# Catches a reader that lists the files and their statistics in two passes, which meet the parts in different orders.
schema: {id: int}
versions: latest
commits:
  - append: {files: [[1], [2], [3], [4], [5], [6]]}
    then: [{checkpoint: {parts: 3}}, clean_log]
reads:
  - {name: one, where: id = 1, expect: {rows: [1]}}
