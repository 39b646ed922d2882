# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A reader returns and filters columns and fields whose names are awkward, without column mapping.
covers: [schema.field, cm.read-none]
# Catches a reader that splits a name at a dot, folds its case, fails to quote it, or takes it for a position.
matrix:
  c:
    - {name: capitals, column: CamelCase, schema: {id: int, CamelCase: int, s: struct<CamelCase int>}}
    - {name: keyword, column: select, schema: {id: int, select: int, s: struct<`select` int>}}
    - {name: digits, column: "0", schema: {id: int, "0": int, s: struct<`0` int>}}
    - {name: dot, column: s.x, schema: {id: int, s.x: int, s: struct<`s.x` int>}}
    - {name: unicode, column: Größe😀, schema: {id: int, Größe😀: int, s: struct<`Größe😀` int>}}
    - {name: quotes, column: "a\"b'c\\d", schema: {id: int, "a\"b'c\\d": int, s: "struct<`a\"b'c\\d` int>"}}
    - {name: symbols, column: "$a-b/[*]%", schema: {id: int, "$a-b/[*]%": int, s: "struct<`$a-b/[*]%` int>"}}
schema: "{{ c.schema }}"
versions: latest
commits:
  - append:
      files: [[[1, 10, [20]]], [[2, 20, [10]]]]
    expect: {rows: [[1, 10, [20]], [2, 20, [10]]]}
reads:
  - {name: column, where: "`{{ c.column }}` = 10", expect: {rows: [[1, 10, [20]]]}}
  - {name: field, where: "s.`{{ c.column }}` = 10", expect: {rows: [[2, 20, [10]]]}}
