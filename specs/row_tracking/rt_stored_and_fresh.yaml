# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: In a file where only some rows have a stored id, the others have their fresh one.
covers: [rt.read-id, rt.hidden]
# Catches a reader that takes the hidden column whole once a file has it, nulls and all.
schema: {word: string, n: int}
properties: {delta.enableRowTracking: true}
write: {merged_files: shared}
versions: latest
commits:
  - append: [[a, 1], [b, 2]]
  - merge: {key: [word], rows: [[b, 20], [c, 3]]}
    expect: {files: 1}
reads:
  # The new file's fresh ids are 2, 3 and 4, and c is its last row.
  - {name: ids, columns: [word, _metadata.row_id], expect: {rows: [[a, 0], [b, 1], [c, 4]]}}
