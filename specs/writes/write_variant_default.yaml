# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A variant column may have the default null, which a row that leaves it out gets.
covers: [default.write, text.variant-default]
tags: [writer]
# Catches a writer that refuses any default on a variant, or fills in the variant `null` in place of SQL's.
# Other defaults are not asked for, since one section of the protocol allows them and another does not.
schema:
  id: int
  v: {type: variant, default: "NULL"}
versions: latest
commits:
  - create
  - append: {columns: "id int", rows: [[1]]}
    expect: {rows: [[1, null]], all: v IS NULL}
