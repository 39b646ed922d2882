# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A reader decodes a path once, and so finds the folder of a partition value that needs escaping.
covers: [path.uri, partition.string]
tags: [writer]
source: https://github.com/delta-io/delta-rs/issues/433
# Catches a reader that decodes twice or never, takes "+" for a space, cuts at "?" or "#", or expands a glob.
matrix:
  v:
    - {name: slash, a: "A/A", b: "../x"}
    - {name: space, a: "B B", b: "B+B"}
    - {name: percent, a: "%2F", b: "50%"}
    - {name: url, a: "a?b=c&d", b: "a#b:c"}
    - {name: glob, a: "[ab]*", b: "{a,b}"}
    - {name: quotes, a: 'say "hi"', b: "it's\\`x`"}
    - {name: unicode, a: "日本語", b: "ü😀"}
    - {name: control, a: "a\tb", b: "a\nb"}
schema: {id: int, p: string}
partition_by: [p]
versions: latest
commits:
  - append: &rows [[1, "{{ v.a }}"], [2, "{{ v.b }}"], [3, a]]
    expect: {rows: *rows, files: 3}
