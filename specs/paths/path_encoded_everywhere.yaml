# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: Paths from checkpoints, sidecars, compactions and checksums are decoded once, and match later removes.
covers: [path.uri, file.key, ckpt.schema]
# Catches a reader that decodes paths from commits and from summaries differently.
matrix:
  source:
    - {name: classic, then: [checkpoint, clean_log]}
    - {name: sidecars, then: [{checkpoint: {sidecars: 1}}, clean_log]}
    - {name: compaction, then: [compact_log]}
    - {name: checksum, then: [{checksum: {all_files: true}}]}
schema: {id: long, city: string}
partition_by: [city]
write: {file_prefix: "a b+%41"}
commits:
  - append: [[1, "x/y z"], [2, "50%"]]
  - append: [[3, "x/y z"]]
    then: "{{ source.then }}"
  - delete: id = 1
    expect: {rows: [[2, "50%"], [3, "x/y z"]]}
versions: latest
