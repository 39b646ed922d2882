# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A reader compares string bounds by their UTF-8 bytes.
covers: [stats.tight, schema.primitives]
# Catches a reader that compares UTF-16 units (the emoji then sorts below U+FF5E), signed bytes, numbers, or
# without case or trailing spaces: each file's bounds are then the wrong way round.
schema: {s: string}
versions: latest
commits:
  - append:
      files: [["～", "😀"], [z, é], [B, a], ["10", "9"], ["k", "k "]]
    expect:
      log: [{action: add, count: 1, has: {stats.minValues.s: "～", stats.maxValues.s: "😀"}}]
reads:
  - {name: emoji, where: s = '😀', expect: {rows: ["😀"]}}
  - {name: accent, where: s = 'z', expect: {rows: [z]}}
  - {name: capital, where: s = 'B', expect: {rows: [B]}}
  - {name: digits, where: s = '9', expect: {rows: ["9"]}}
  - {name: space, where: "s = 'k '", expect: {rows: ["k "]}}
