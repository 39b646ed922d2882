title: A partition value with a zero byte cannot be written
kind: disputed
rank: 1270
shows: still
rules: [partition.binary]
spec: specs/partitions/part_binary_zero_byte.yaml
command: dat test --writer --engine spark --only part_binary_zero_byte/v0_append
text: |
  A binary partition value may hold any bytes, and the log needs no folder for it. Spark puts the value into a folder's
  name, and fails with "Mkdirs failed to create". It was tried only on a local file system, and nothing is lost.
engines:
  spark:
    version: 4.2.0 with Delta 4.4.0
    project: Delta Spark
    checks:
      writers:
        part_binary_zero_byte: [v0_append, v0_append.on_dat]
