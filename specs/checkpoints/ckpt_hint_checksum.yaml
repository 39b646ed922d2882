# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A reader that verifies the checksum of `_last_checkpoint` accepts a right one.
covers: [lastckpt.checksum, lastckpt.canon.pairs, lastckpt.canon.values, lastckpt.canon.encode]
# The canonical form is:
# "future"+0=true,"future"+1+0=null,"size"=4,"tags"+"a%20b"="%C3%A9%2B%2A~","tags"+"checksum"="x","version"=1
# Catches a reader that hashes only the fields that it knows, encodes as a form, or drops a nested `checksum`.
schema:
  id: long
commits:
  - append: [1]
  - append: [2]
    then: [checkpoint, clean_log]
    expect: {rows: [1, 2]}
tamper:
  - replace: _delta_log/_last_checkpoint
    text: >-
      {"version":1,"size":4,"tags":{"checksum":"x","a b":"é+*~"},"future":[true,[null]],
      "checksum":"3d8e0c3b1cf80b05cb640615d3b8a717"}
versions: latest
