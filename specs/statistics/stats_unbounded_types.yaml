# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A reader filters binary, array and map columns, which have null counts and no bounds.
covers: [stats.fields]
# Catches a reader that takes no bounds to mean all null, or an empty list or null element for a null list.
schema: {id: int, b: binary, a: array<int>, m: "map<string, int>"}
versions: latest
commits:
  - append:
      files: [[[1, {hex: ff00}, [null], {k: null}], [2, "", [], {}]], [{id: 3}]]
    expect:
      log: [{action: add, count: 1, has: {stats.nullCount: {id: 0, b: 0, a: 0, m: 0}}, lacks: [stats.minValues.b]}]
reads:
  - {name: binary, where: "b = X'ff00'", expect: {count: 1, all: id = 1}}
  - {name: array_present, where: a IS NOT NULL, expect: {count: 2, all: id < 3}}
  - {name: array_missing, where: a IS NULL, expect: {rows: [{id: 3}]}}
  - {name: map_present, where: m IS NOT NULL, expect: {count: 2, all: id < 3}}
