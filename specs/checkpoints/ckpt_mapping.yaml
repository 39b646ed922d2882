# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: Under column mapping a checkpoint's partition values and statistics go by physical name.
covers: ["{{ kind.rule }}", ckpt.physical-names, cm.log-names]
# The two data columns swap names after the checkpoint.
# Catches a reader that loses the mode with the checkpoint's configuration, or looks statistics up by display name.
matrix:
  kind: {checkpoint_forms: [classic, parts, json, parquet_sidecars]}
  mode: [name, id]
schema: {a: int, b: int, city: string}
partition_by: [city]
properties:
  delta.columnMapping.mode: "{{ mode }}"
  delta.checkpoint.writeStatsAsStruct: "{{ kind.name != 'json' }}"
  delta.checkpoint.writeStatsAsJson: "{{ kind.name == 'json' }}"
commits:
  - append: [[1, 100, Oslo], [2, 200, Rome]]
  - alter: {rename_columns: {city: town}}
    then: [{checkpoint: "{{ kind.form }}"}, clean_log]
  - alter: {rename_columns: {a: b, b: a}}
reads:
  - {name: filtered, where: "a = 200 AND town = 'Rome'", expect: {rows: [{b: 2, a: 200, town: Rome}]}}
  - {name: at_checkpoint, version: 1, expect: {contains: [{a: 1, b: 100, town: Oslo}], count: 2}}
versions: latest
