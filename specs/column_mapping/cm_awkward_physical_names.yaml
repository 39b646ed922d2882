# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A physical name is used exactly as written, in files, statistics and partition values.
covers: [cm.read-name, cm.log-names]
# Catches a reader that splits a physical name at its dot, folds its case or decodes it.
schema:
  a: {type: int, metadata: {delta.columnMapping.physicalName: x.y}}
  b: {type: int, metadata: {delta.columnMapping.physicalName: Größe 1}}
  p: {type: string, metadata: {delta.columnMapping.physicalName: Part%20Key}}
partition_by: [p]
properties: {delta.columnMapping.mode: name}
versions: latest
commits:
  - append: &rows [[1, 2, u], [3, 4, v]]
    expect: {rows: *rows}
reads:
  - {name: filtered, where: a = 3 AND b = 4 AND p = 'v', expect: {rows: [[3, 4, v]]}}
