# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A reader takes a variant's bounds as Z85 text, or ignores them, and still uses the other columns'.
covers: [stats.variant.encoding]
# Catches a reader that fails on a string where it expects the variant's two fields. The bounds are the protocol's
# own example.
schema: {id: int, v: variant}
properties:
  delta.enableVariantShredding: true
write: {shred: {v: "struct<a string>"}}
versions: latest
commits:
  - append: [[1, {a: min-string, b: {c: 1}}], [2, {a: variant, b: {c: 100}}]]
  - append: [[3, null]]
tamper:
  - edit: {commit: 0}
    action: add
    set:
      stats.minValues.v: "0S&u501fk+ze0(tB98CpzF6vU0rJl95HpNdvjbtatpi(cu0wW^cTu"
      stats.maxValues.v: "0S&u500&]LC42A9vqZe}wb#-i1}-a+cT!xdbWhT9cTx}7v<+K"
reads:
  - {name: beside, where: id = 2, columns: [id], expect: {rows: [2]}}
  - {name: present, where: v IS NOT NULL, columns: [id], expect: {rows: [1, 2]}}
