# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A reader prunes partitions by three-valued logic, and never by half of an OR.
covers: [data.partition-from-log, quirk.partition-null]
# Catches a reader that lets a null partition pass `<>` or NOT, prunes by one arm of an OR that also tests
# data, or takes an unknown data test under NOT as true.
schema: {id: int, p: int}
partition_by: [p]
versions: latest
commits:
  - append: [[1, 1], [2, 1], [3, 2], [4, 3], [5, null]]
    expect: {files: 4}
reads:
  - {name: unequal, where: p <> 1, expect: {rows: [[3, 2], [4, 3]]}}
  - {name: not_below, where: NOT (p < 2), expect: {rows: [[3, 2], [4, 3]]}}
  - {name: listed, where: "p IN (3, 1)", expect: {rows: [[1, 1], [2, 1], [4, 3]]}}
  - {name: unlisted, where: "p NOT IN (1, 2)", expect: {rows: [[4, 3]]}}
  - {name: not_null_safe, where: NOT (p <=> 1), expect: {rows: [[3, 2], [4, 3], [5, null]]}}
  - {name: or_data, where: p = 2 OR id = 5, expect: {rows: [[3, 2], [5, null]]}}
  - {name: not_and, where: NOT (p = 1 AND id = 1), expect: {count: 4, none: id = 1}}
  - {name: flipped, where: 2 > p, expect: {rows: [[1, 1], [2, 1]]}}
  - {name: against_data, where: p < id, expect: {rows: [[2, 1], [3, 2], [4, 3]]}}
  - {name: nothing, where: p = 4, expect: {count: 0}}
