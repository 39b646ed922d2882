# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A reader parses a partition value in each form that writers give it.
covers: [partition.number, partition.timestamp-utc, partition.ntz, quirk.partition-time]
# Catches a reader that knows one pattern only, reads the fraction ".5" as 5 microseconds, or takes a
# decimal's digits as its unscaled value. Where the protocol shows no such form, a refusal is only advisory.
matrix:
  # `text` is put in the log, `value` is what it means, and `sql` is that value as a literal.
  f:
    - {name: double_exponent, type: double, text: "1.0E10", value: "10000000000", sql: 1e10, support: must}
    - {name: double_small, type: double, text: "1.25E-7", value: "0.000000125", sql: 1.25e-7, support: must}
    - {name: double_whole, type: double, text: "3", value: "3.0", sql: 3.0D, support: must}
    - {name: float_exponent, type: float, text: "1.6777216E7", value: "16777216",
       sql: 16777216F, support: must}
    - {name: decimal_exponent, type: "decimal(12,10)", text: "1.2E-9", value: "0.0000000012",
       sql: "0.0000000012", support: must}
    - {name: decimal_zero, type: "decimal(12,10)", text: "0E-10", value: "0",
       sql: "0.0000000000", support: must}
    - {name: decimal_short, type: "decimal(6,3)", text: "1.5", value: "1.500", sql: "1.500", support: should}
    - {name: decimal_whole, type: "decimal(6,3)", text: "-12", value: "-12.000", sql: "-12.000",
       support: should}
    - {name: iso_seconds, type: timestamp, text: "2024-05-06T13:08:09Z", value: "2024-05-06 13:08:09",
       sql: "TIMESTAMP '2024-05-06 13:08:09'", support: must}
    - {name: iso_millis, type: timestamp, text: "2024-05-06T13:08:09.012Z", value: "2024-05-06 13:08:09.012",
       sql: "TIMESTAMP '2024-05-06 13:08:09.012'", support: must}
    - {name: iso_offset, type: timestamp, text: "2024-05-06T01:08:09+05:30", value: "2024-05-05 19:38:09",
       sql: "TIMESTAMP '2024-05-05 19:38:09'", support: should}
    - {name: ntz_tenths, type: timestamp_ntz, text: "2024-05-06 13:08:09.5",
       value: "2024-05-06 13:08:09.500000", sql: "TIMESTAMP_NTZ '2024-05-06 13:08:09.5'", support: should}
    - {name: ntz_zeros, type: timestamp_ntz, text: "2024-05-06 13:08:09.000000", value: "2024-05-06 13:08:09",
       sql: "TIMESTAMP_NTZ '2024-05-06 13:08:09'", support: must}
support: "{{ f.support }}"
schema: {id: int, p: "{{ f.type }}"}
partition_by: [p]
write: {paths: flat}
versions: latest
commits:
  - append: [[1, "{{ f.value }}"]]
  - append: [[2, null]]
tamper:
  - {edit: {commit: 0}, action: add, set: {partitionValues.p: "{{ f.text }}"}}
reads:
  - {name: equal, where: "p = {{ f.sql }}", expect: {rows: [[1, "{{ f.value }}"]]}}
