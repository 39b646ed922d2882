# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: An alter changes only what it names, and is refused where the rest could not stay as it is.
covers: [cm.stable, meta.replace, check.enforce]
tags: [writer]
# Catches a writer that drops or renames a column that files or a constraint know by name, adds one that old
# rows break or that the feed needs, or loses other properties, features or a field's mapping on the way.
schema: {id: int, n: int, a: int, b: int}
properties: {team: ops, delta.enableChangeDataFeed: true, delta.constraints.positive: n > 0}
versions: latest
commits:
  - append: [[1, 2, 3, 4]]
    refuses:
      - alter: {rename_columns: {a: c}}
      - alter: {add_columns: {c: int not null}}
      - alter: {add_columns: {_change_type: string}}
  - alter: {set_properties: {delta.columnMapping.mode: name}}
    refuses:
      - alter: {drop_columns: [n]}
  - alter: {set_comments: {a: a note}}
  - alter: {move_columns: {id: {after: n}}}
    expect: {rows: [[2, 1, 3, 4]]}
