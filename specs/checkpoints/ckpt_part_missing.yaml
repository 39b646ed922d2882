# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A multi-part checkpoint that lacks a part is ignored in favour of an older checkpoint.
covers: [ckpt.multi.incomplete, ckpt.choose]
# Catches a reader that uses whatever parts it finds, checks only for the first or last, or gives up on all checkpoints.
matrix:
  part: [1, 2, 3]
schema:
  id: long
commits:
  - append: [100]
  - append: [101]
    then: [checkpoint, clean_log]
  - append: {generate: {count: 18, rows_per_file: 1, columns: {id: i}}}
    then: [{checkpoint: {parts: 3, last_checkpoint: unchanged}}]
  - append: [102]
    expect: {count: 21, files: 21}
tamper:
  - remove: {checkpoint: 2, part: "{{ part }}"}
versions: latest
