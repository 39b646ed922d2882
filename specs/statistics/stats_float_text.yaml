# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A reader rounds a float's bound to a float before it compares.
covers: [quirk.stats-format, stats.tight]
# Catches a reader that parses "0.1" as a double: the float 0.1 is above that, and the float 0.7 below "0.7".
schema: {v: float}
write: {float_stats: shortest}
versions: latest
commits:
  - append:
      files: [[0.05, 0.1], [0.7, 0.9]]
    expect:
      log: [{action: add, count: 1, has: {stats.maxValues.v: 0.1}}]
reads:
  - {name: at_max, where: v = 0.1F, expect: {rows: [0.1]}}
  - {name: at_min, where: v = 0.7F, expect: {rows: [0.7]}}
