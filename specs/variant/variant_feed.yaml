# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A reader returns variants in the change feed, from data files and change files alike.
covers: [variant.parquet, cdc.exclusive, cdc.fallback]
# Catches a reader whose change feed reads the column as a plain struct, or not at all.
schema: {id: int, v: variant}
properties:
  delta.enableChangeDataFeed: true
versions: latest
commits:
  - append: [[1, {a: 1}], [2, [2]]]
  - update: {set: {v: "parse_json('{\"b\": true}')"}, where: id = 1}
reads:
  - name: all
    changes: {from: 0}
    expect:
      count: 4
      contains:
        - {v: {a: 1}, _change_type: update_preimage}
        - {v: {b: true}, _change_type: update_postimage}
