# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A reader returns strings unchanged, and the empty one apart from null.
covers: [schema.primitives, parquet.simple]
tags: [writer]
# Catches a reader that stops at NUL, trims, drops a byte order mark, normalises, or mishandles 12 and 13 bytes,
# where Arrow's views change their layout.
schema: {id: int, s: string}
versions: latest
commits:
  - append: &rows
      - [1, ""]
      - [2, null]
      - [3, "null"]
      - [4, "a\0b"]
      - [5, "  padded  "]
      - [6, "\uFEFFmark"]
      - [7, "e\u0301 \u00e9"]
      - [8, "😀\U0010FFFF"]
      - [9, "line\r\n\"quote\" \\"]
      - [10, twelve_bytes]
      - [11, twelve_bytes+]
    expect: {rows: *rows}
reads:
  - {name: empty, where: s = '', expect: {rows: [[1, ""]]}}
  - {name: missing, where: s IS NULL, expect: {rows: [[2, null]]}}
