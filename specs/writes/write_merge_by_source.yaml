# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A row that the join leaves out is not matched by the source, in whichever file it lies.
covers: [replay.files, data.partition-from-log]
tags: [writer]
# Catches a writer that skips files by the join's condition although a clause needs the rest, and one that
# does nothing when the source is empty.
schema: id INT, n INT, part STRING
partition_by: [part]
versions: latest
commits:
  - append: {files: [[[1, 0, a], [1, 0, b]], [[9, 0, a]]]}
  - merge:
      rows: [[1, 7, a]]
      on: target.id = source.id AND target.part = 'a'
      when_not_matched_by_source: [{set: {n: target.n - 1}}]
    expect: {rows: [[1, 7, a], [1, -1, b], [9, -1, a]]}
  - merge:
      rows: []
      key: [id]
      when_not_matched_by_source: [{where: target.id = 9, do: delete}]
    expect: {rows: [[1, 7, a], [1, -1, b]]}
