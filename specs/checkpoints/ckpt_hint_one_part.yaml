# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A hint that says `parts` is 1 does not stop a reader from finding a single-file checkpoint.
covers: [lastckpt.hint, ckpt.classic]
source: https://github.com/trinodb/trino/issues/26148
# Catches a reader that makes a multi-part file's name from the hint, and gives up when there is no such file.
support: should # The hint is wrong, and no sentence says that a reader must then list the log.
schema: {id: int}
versions: latest
commits:
  - append: [1]
  - append: [2]
    then: [{checkpoint: {last_checkpoint: minimal}}, clean_log]
    expect: {rows: [1, 2]}
tamper:
  - {edit: _delta_log/_last_checkpoint, set: {parts: 1}}
