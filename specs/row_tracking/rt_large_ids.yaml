# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: Row ids are 64-bit integers.
covers: [rt.fresh-id, add.optional]
# Catches a reader that holds `baseRowId` in 32 bits or in a double. The first id is 2^53 + 1.
schema: {word: string}
properties: {delta.enableRowTracking: true}
write: {first_row_id: 9007199254740993}
versions: latest
commits:
  - append: [a, b]
    expect: {log: [{action: add, has: {baseRowId: 9007199254740993}}]}
reads:
  - {name: ids, columns: [word, _metadata.row_id], expect: {rows: [[a, 9007199254740993], [b, 9007199254740994]]}}
