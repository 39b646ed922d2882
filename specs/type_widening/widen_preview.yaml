# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: Under the feature's preview name, old files are widened just as under its ratified name.
covers: [preview.widening, widen.read, quirk.feature-names]
# Catches a reader that accepts the preview name but widens only under the ratified one, or that refuses a type
# change for its `tableVersion`. No text obliges a reader to know the name, so a refusal is only advisory.
support: may
matrix:
  listed:
    - {name: alone, features: [typeWidening-preview]}
    - {name: with_ratified, features: [typeWidening, typeWidening-preview]}
schema: {n: byte}
features: "{{ listed.features }}"
properties: {delta.enableTypeWidening: true}
versions: latest
commits:
  - append: [-128]
  - alter: {change_type: {n: short}}
  - append: [32767]
  - alter: {change_type: {n: int}}
  - append: [2147483647]
    expect:
      rows: [-128, 32767, 2147483647]
      protocol: {features: "{{ listed.features }}"}
reads:
  - {name: beyond_a_byte, where: n > 127, expect: {rows: [32767, 2147483647]}}
