# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: An append or overwrite that has change files too is reported once.
covers: [cdc.exclusive, cdc.optional]
# Catches a reader that chooses its source by the operation's name, or skips adds only beside a remove.
schema: {id: int}
properties: {delta.enableChangeDataFeed: true}
write: {change_files: always}
versions: latest
commits:
  - append: [1]
    expect: {log: [{action: cdc}]}
  - overwrite: [2]
reads:
  - name: all
    changes: {from: 0}
    expect: {rows: [[1, insert, 0, 2024-01-01T00:00:00Z], [1, delete, 1, 2024-01-01T00:00:01Z], [2, insert, 1, 2024-01-01T00:00:01Z]]}
