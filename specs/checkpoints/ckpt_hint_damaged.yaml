# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A reader that cannot use `_last_checkpoint` lists the log instead.
covers: [lastckpt.hint, lastckpt.checksum, lastckpt.no-dup-keys, quirk.lastckpt-size]
source: https://github.com/trinodb/trino/issues/22748
# Catches a reader that fails on a bad hint, takes it for an empty table, or reads only `size` rows of the checkpoint.
matrix:
  hint:
    - {name: empty, text: ""}
    - {name: cut, text: '{"version":1,"si'}
    - {name: no_version, text: '{"size":5}'}
    - {name: repeated_key, text: '{"version":0,"size":5,"version":9}'}
    - {name: wrong_checksum, text: '{"version":1,"size":5,"checksum":"00000000000000000000000000000000"}'}
    - {name: ahead, text: '{"version":9,"size":5}'}
    - {name: small_size, text: '{"version":1,"size":3}'}
    - {name: large_size, text: '{"version":1,"size":20622}'}
schema:
  id: long
commits:
  - append: {files: [[1], [2]]}
  - append: [3]
    then: [checkpoint, clean_log]
  - append: [4]
    expect: {rows: [1, 2, 3, 4]}
tamper:
  - {replace: _delta_log/_last_checkpoint, text: "{{ hint.text }}"}
level: should # The protocol does not ask for recovery, but other rows are never right.
reads:
  - {name: never_other_rows, level: must, may_refuse: true, expect: {rows: [1, 2, 3, 4]}}
versions: latest
