# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A compaction that starts right after a checkpoint, and is followed by a commit, loses nothing.
covers: [compact.optional, compact.content, ckpt.choose]
# Catches a reader that drops the commits which a compaction covers, and then does not apply the compaction.
schema:
  id: long
commits:
  - append: [0]
    then: [checkpoint]
  - append: [1]
  - append: [2]
    then: [{compact_log: {from: 1}}]
  - append: [3]
    expect: {rows: [0, 1, 2, 3]}
versions: latest
