# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A reader keeps every file whose bounds admit a match, for each type and at its extremes.
covers: [stats.fields, stats.tight, quirk.stats-format, ckpt.stats-struct]
# Catches a reader that takes a bound as exclusive, uses the wrong one, compares it as text or unsigned, or
# parses it through a double: the second value then rounds down and the third up.
matrix:
  # `v` has four rising values: the bounds of the first file, then of the second. `sql` has them as literals.
  t:
    - {name: byte, type: byte, v: &byte ["-128", "9", "10", "127"], sql: *byte}
    - {name: short, type: short, v: &short ["-32768", "999", "1000", "32767"], sql: *short}
    - {name: int, type: int, v: &int ["-2147483648", "16777217", "16777219", "2147483647"], sql: *int}
    - {name: long, type: long,
       v: &long ["-9223372036854775808", "9007199254740993", "9007199254740995", "9223372036854775807"],
       sql: *long}
    - {name: float, type: float,
       v: ["-3.4028234663852886e38", "0.1", "0.7", "3.4028234663852886e38"],
       sql: [-3.4028234663852886e38F, 0.1F, 0.7F, 3.4028234663852886e38F]}
    - {name: double, type: double,
       v: ["-1.7976931348623157e308", "4.9e-324", "0.30000000000000004", "1.7976931348623157e308"],
       sql: [-1.7976931348623157e308D, 4.9e-324D, 0.30000000000000004D, 1.7976931348623157e308D]}
    - {name: decimal, type: "decimal(5,2)", v: &decimal ["-999.99", "-0.01", "0.29", "999.99"], sql: *decimal}
    - {name: wide_decimal, type: "decimal(38,18)",
       v: &wide ["-99999999999999999999.999999999999999999", "1.000000000000000001",
                 "1.999999999999999999", "99999999999999999999.999999999999999999"],
       sql: *wide}
    - {name: string, type: string, v: ["", "Z", "a", "é"], sql: ["''", "'Z'", "'a'", "'é'"]}
    - {name: date, type: date,
       v: [0001-01-01, 1969-12-31, 1970-01-01, 9999-12-31],
       sql: [DATE '0001-01-01', DATE '1969-12-31', DATE '1970-01-01', DATE '9999-12-31']}
    - {name: timestamp, type: timestamp,
       v: &times [0001-01-01 00:00:00, 1969-12-31 23:59:59.999,
                  2024-01-01 13:00:00.001, 9999-12-31 23:59:59.999],
       sql: [TIMESTAMP '0001-01-01 00:00:00', TIMESTAMP '1969-12-31 23:59:59.999',
             TIMESTAMP '2024-01-01 13:00:00.001', TIMESTAMP '9999-12-31 23:59:59.999']}
    - {name: ntz, type: timestamp_ntz, v: *times,
       sql: [TIMESTAMP_NTZ '0001-01-01 00:00:00', TIMESTAMP_NTZ '1969-12-31 23:59:59.999',
             TIMESTAMP_NTZ '2024-01-01 13:00:00.001', TIMESTAMP_NTZ '9999-12-31 23:59:59.999']}
  log: [json, parsed] # The bounds are text in a commit, or typed values in a checkpoint.
schema: {id: int, v: "{{ t.type }}"}
properties:
  delta.checkpoint.writeStatsAsStruct: true
  delta.checkpoint.writeStatsAsJson: false
versions: latest
commits:
  - append:
      files:
        - [[1, "{{ t.v[0] }}"], [2, "{{ t.v[1] }}"]]
        - [[3, "{{ t.v[2] }}"], [4, "{{ t.v[3] }}"], [5, null]]
    expect:
      log: [{action: add, count: 2, has: [stats.minValues.v, stats.maxValues.v]}]
  - empty:
    when: "{{ log == 'parsed' }}"
    then: [checkpoint, clean_log]
reads:
  - {name: least, where: "v <= {{ t.sql[0] }}", expect: {count: 1, all: id = 1}}
  - {name: below_max, where: "v < {{ t.sql[1] }}", expect: {count: 1, all: id = 1}}
  - {name: at_max, where: "v = {{ t.sql[1] }}", expect: {count: 1, all: id = 2}}
  - {name: at_min, where: "v = {{ t.sql[2] }}", expect: {count: 1, all: id = 3}}
  - {name: above_min, where: "v > {{ t.sql[2] }}", expect: {count: 1, all: id = 4}}
  - {name: greatest, where: "v >= {{ t.sql[3] }}", expect: {count: 1, all: id = 4}}
