# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A reader takes a variant's bounds as Z85 text, or ignores them, and still uses the other columns'.
covers: [stats.variant.encoding]
# Catches a reader that fails on a string where it expects the variant's two fields. The bounds are
# {"$['a']": "east"} and {"$['a']": "west"}, each as metadata and then value.
schema: {id: int, v: variant}
properties:
  delta.enableVariantShredding: true
versions: latest
commits:
  - append: [[1, {a: east, b: 1}], [2, {a: west}]]
  - append: [[3, null]]
tamper:
  - edit: {commit: 0}
    action: add
    set:
      stats.minValues.v: "0rAf8bWhT8cTu=O000fmwNPU4"
      stats.maxValues.v: "0rAf8bWhT8cTu=O000fmCv+&q"
reads:
  - {name: beside, where: id = 2, columns: [id], expect: {rows: [2]}}
  - {name: present, where: v IS NOT NULL, columns: [id], expect: {rows: [1, 2]}}
