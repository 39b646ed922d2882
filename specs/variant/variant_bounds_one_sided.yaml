# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A variant's path may have a minimum and no maximum, or the reverse.
covers: [stats.variant.paths, stats.variant.encoding]
# Catches a reader that looks up each path of one bound in the other, and fails when it is not there. The
# bounds are {"$['a']": "east"} and {"$['a']": "west"}. `b` has two types in its file, and so no bounds.
schema: {id: int, v: variant}
properties: {delta.enableVariantShredding: true}
versions: latest
commits:
  - append: [[1, {a: east, b: 1}], [2, {a: north, b: text}]]
  - append: [[3, {a: west}]]
tamper:
  - {edit: {commit: 0}, action: add, set: {stats.minValues.v: "0rAf8bWhT8cTu=O000fmwNPU4"}}
  - {edit: {commit: 1}, action: add, set: {stats.maxValues.v: "0rAf8bWhT8cTu=O000fmCv+&q"}}
reads:
  - {name: beside, where: id >= 2, columns: [id], expect: {rows: [2, 3]}}
