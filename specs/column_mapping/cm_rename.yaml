# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A renamed column keeps its values, and an older version keeps the older name.
covers: [cm.stable, cm.read-name, cm.read-id, meta.replace]
# Catches a reader that returns nulls for files from before the rename, or uses the latest names in time travel.
matrix:
  mode: [name, id]
schema: {id: int, town: string, part: int}
partition_by: [part]
properties: {delta.columnMapping.mode: "{{ mode }}"}
versions: latest
commits:
  - append: [[1, Oslo, 7]]
  - alter: {rename_columns: {town: city, part: zone}}
  - append: [[2, Rome, 8]]
    expect:
      rows: [{id: 1, city: Oslo, zone: 7}, {id: 2, city: Rome, zone: 8}]
reads:
  - {name: old_names, version: 0, where: town = 'Oslo', expect: {rows: [{id: 1, town: Oslo, part: 7}]}}
  - {name: new_names, where: city = 'Oslo' AND zone = 7, columns: [id], expect: {rows: [1]}}
