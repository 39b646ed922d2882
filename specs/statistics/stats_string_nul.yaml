# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A reader compares the whole of a string bound that holds a NUL.
covers: [stats.tight, schema.primitives]
# Catches a reader that ends text at a NUL, as C does: all three strings are then equal.
schema: {s: string}
versions: latest
commits:
  - append:
      files: [[a], ["a\0b"], ["a\0c"]]
reads:
  - {name: below, where: s < 'a\u0000c', expect: {rows: [a, "a\0b"]}}
  - {name: above, where: s > 'a', expect: {rows: ["a\0b", "a\0c"]}}
