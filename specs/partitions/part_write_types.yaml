# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: Partition values of every type survive being written.
covers: [partition.number, partition.boolean, partition.date, partition.timestamp-utc, partition.ntz, partition.binary]
tags: [writer]
# Catches a writer that logs a decimal unscaled or as "-1.-50", a timestamp without its fraction, or binary as hex.
matrix:
  t:
    - {name: decimal, type: "decimal(20,2)", a: "-1.50", b: "123456789012345678.05"}
    - {name: fraction, type: "decimal(10,9)", a: "-0.000000001", b: "0"}
    - {name: double, type: double, a: "1e-7", b: "1.2345678901234567e20"}
    - {name: date, type: date, a: "0987-06-05", b: "1969-12-31"}
    - {name: timestamp, type: timestamp, a: "1969-12-31 23:59:59.000001", b: "2024-01-01 12:00:00.5"}
    - {name: ntz, type: timestamp_ntz, a: "1969-12-31 23:59:59.000001", b: "2024-01-01 12:00:00.5"}
    - {name: binary, type: binary, a: "hello", b: "é/\\"}
schema: {id: int, flag: boolean, p: "{{ t.type }}"}
partition_by: [flag, p]
versions: latest
commits:
  - append: &rows [[1, true, "{{ t.a }}"], [2, false, "{{ t.b }}"]]
    expect: {rows: *rows}
