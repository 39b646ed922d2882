# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A reader parses a partition value of each type, extremes included, and compares it as that type.
covers: [partition.number, partition.date, partition.timestamp-utc, partition.ntz, partition.string, partition.binary, quirk.partition-binary, quirk.partition-null, ckpt.partition-parsed]
source: https://github.com/delta-io/delta/issues/6034
# Catches a reader that parses through a double or a narrower integer, drops a sign or microseconds, compares
# the text ("10" < "9"), keeps nanoseconds in 64 bits, or does any of these only from a checkpoint.
matrix:
  # `v` has four rising values, and `second` is the second of them as a literal of SQL.
  t:
    - {name: byte, type: byte, v: [-128, 9, 10, 127], second: "9"}
    - {name: short, type: short, v: [-32768, 999, 1000, 32767], second: "999"}
    - {name: int, type: int, v: [-2147483648, 9, 16777217, 2147483647], second: "9"}
    - {name: long, type: long, v: [-9223372036854775808, 9007199254740992, 9007199254740993, 9223372036854775807], second: "9007199254740992"}
    - {name: float, type: float, v: [-3.4028235e38, 9.5, 10.1, 3.4028235e38], second: "9.5F"}
    - {name: double, type: double, v: [-1.7976931348623157e308, 0.3, 0.30000000000000004, 1.7976931348623157e308], second: "0.3D"}
    - {name: decimal, type: "decimal(5,2)", v: [-999.99, -0.05, -0.01, 999.99], second: "-0.05"}
    - name: wide_decimal
      type: decimal(38,18)
      v: ["-99999999999999999999.999999999999999999", "9.000000000000000001", "9.000000000000000002", "99999999999999999999.999999999999999999"]
      second: "9.000000000000000001"
    - {name: date, type: date, v: [0001-01-01, 1969-12-31, 2024-02-29, 9999-12-31], second: "DATE '1969-12-31'"}
    - name: timestamp
      type: timestamp
      v: [1900-01-01T00:00:00Z, 1969-12-31T23:59:59.999998Z, 1969-12-31T23:59:59.999999Z, 2024-03-10T14:30:00.000001Z]
      second: TIMESTAMP '1969-12-31 23:59:59.999998'
    - name: ntz
      type: timestamp_ntz
      v: [1900-01-01T00:00:00, 1969-12-31T23:59:59.999998, 1969-12-31T23:59:59.999999, 2024-03-10T02:30:00.000001]
      second: TIMESTAMP_NTZ '1969-12-31 23:59:59.999998'
    - {name: string, type: string, v: ["10", "9", "Z", "é"], second: "'9'"}
    - {name: binary, type: binary, v: [{hex: "010203"}, {hex: "3030"}, {hex: "5c7530303031"}, {hex: "c3a9f09f9888"}], second: "X'3030'"}
  log: [json, parsed] # The values are text in a commit, or typed values in a checkpoint.
schema:
  p: "{{ t.type }}"
  id: int
partition_by: [p]
properties:
  delta.checkpoint.writeStatsAsStruct: true
  delta.checkpoint.writeStatsAsJson: false
write: {paths: flat}
versions: latest
commits:
  - append: &rows
      - ["{{ t.v[0] }}", 1]
      - ["{{ t.v[1] }}", 2]
      - ["{{ t.v[2] }}", 3]
      - ["{{ t.v[3] }}", 4]
      - [null, 5]
    expect: {rows: *rows, files: 5}
  - empty:
    when: "{{ log == 'parsed' }}"
    then: [checkpoint, clean_log]
reads:
  - {name: equal, where: "p = {{ t.second }}", expect: {count: 1, all: id = 2}}
  - {name: above, where: "p > {{ t.second }}", expect: {count: 2, all: "id IN (3, 4)"}}
  - {name: up_to, where: "p <= {{ t.second }}", expect: {count: 2, all: "id IN (1, 2)"}}
  - {name: missing, where: p IS NULL, expect: {rows: [[null, 5]]}}
