# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A reader parses statistics as JSON, whatever their order, spacing, escapes and extra members.
covers: [stats.fields, log.unknown, quirk.stats-format]
# Catches a reader that goes by position, fails on an unknown member or column, or knows no exponent or \u escape.
schema: {id: long, x: double, s: string}
versions: latest
commits:
  - append: [[1, 0.00001, 'a"b'], [2, 20000000000, é]]
tamper:
  - edit: {commit: 0}
    action: add
    set:
      stats: >-
        { "future": [1, {"numRecords": 0}], "nullCount": {"s": 0, "x": 0, "id": 0, "gone": 2},
        "maxValues": {"gone": {"id": 0}, "s": "\u00e9", "x": 2E10, "id": 2},
        "minValues": {"s": "a\"b", "x": 1.0E-5, "id": 1}, "numRecords": 2 }
reads:
  - {name: large, where: x >= 2e10, expect: {count: 1, all: id = 2}}
  - {name: small, where: x <= 1e-5, expect: {count: 1, all: id = 1}}
  - {name: escaped, where: s = 'é', expect: {count: 1, all: id = 2}}
  - {name: quoted, where: "s = 'a\"b'", expect: {count: 1, all: id = 1}}
