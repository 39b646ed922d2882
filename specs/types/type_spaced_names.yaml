# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A reader matches columns whose names hold spaces and separators, without column mapping.
covers: [schema.field, cm.read-none]
# Catches a reader that trims or escapes a name. Spark writes these only under column mapping; the protocol has
# no such limit, and delta-rs writes them.
schema: {a b: int, " a b": int, "a,b;{c}(d)=e": int, a%20b: int}
versions: latest
commits:
  - append: [[1, 2, 3, 4], [2, 1, 4, 3]]
    expect: {rows: [[1, 2, 3, 4], [2, 1, 4, 3]]}
reads:
  - {name: leading_space, where: "` a b` = 2", expect: {rows: [[1, 2, 3, 4]]}}
