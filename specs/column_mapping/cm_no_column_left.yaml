# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A file that holds none of the current columns still gives one row of nulls for each of its rows.
covers: [cm.read-name, cm.read-id, data.missing-column]
# Catches a reader that gets no rows from an empty projection, or refuses a file in which nothing matches.
matrix:
  mode: [name, id]
schema: {old: int}
properties: {delta.columnMapping.mode: "{{ mode }}"}
versions: latest
commits:
  - append: [1, 2]
  - alter: {add_columns: {new: string}, drop_columns: [old]}
  - append: [x]
    expect: {rows: [[null], [null], [x]]}
