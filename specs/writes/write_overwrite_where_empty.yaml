# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: An overwrite with a condition works on a table with no files, and with no new rows.
covers: [replay.files]
tags: [writer]
source: https://github.com/delta-io/delta-rs/issues/3959
# Catches a writer that fails when it has no file to test the condition on, or removes nothing when it has
# nothing to write.
matrix:
  layout: [{name: flat, by: []}, {name: partitioned, by: [shop]}]
schema: {id: int, shop: string}
partition_by: "{{ layout.by }}"
versions: latest
commits:
  - create
  - overwrite: {where: shop = 'north', rows: []}
  - overwrite: {where: shop = 'north', rows: [[1, north]]}
    expect: {rows: [[1, north]]}
  - append: [[2, south]]
  - overwrite: {where: shop = 'north', rows: []}
    expect: {rows: [[2, south]]}
