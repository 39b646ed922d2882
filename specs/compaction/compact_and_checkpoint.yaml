# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A compaction file before, across or after a checkpoint changes nothing.
covers: [compact.optional, ckpt.choose]
source: https://github.com/delta-io/delta-kernel-rs/pull/1954
# Catches a reader that applies an older compaction over the checkpoint, or skips the commits of one that it cannot use.
matrix:
  range: # The versions of the one compaction file. The checkpoint is at version 2.
    - {name: before, from: 0, to: 1}
    - {name: across, from: 1, to: 3}
    - {name: from_it, from: 2, to: 4}
    - {name: after, from: 3, to: 4}
schema:
  id: long
commits:
  - append: [0]
  - append: {files: [[1], [2]]}
    then: [{compact_log: {from: "{{ range.from }}"}, when: "{{ range.to == 1 }}"}]
  - delete: id = 1
    then: [checkpoint]
  - delete: id = 2
    then: [{compact_log: {from: "{{ range.from }}"}, when: "{{ range.to == 3 }}"}]
  - append: [4]
    then: [{compact_log: {from: "{{ range.from }}"}, when: "{{ range.to == 4 }}"}]
    expect: {rows: [0, 4]}
versions: latest
