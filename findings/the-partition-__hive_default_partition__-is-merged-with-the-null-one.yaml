title: The partition `__HIVE_DEFAULT_PARTITION__` is merged with the null one
kind: wrong-write
rank: 460
shows: still
rules: [partition.string]
spec: specs/partitions/part_hive_placeholder.yaml
command: dat test --writer --engine delta-rs --only part_hive_placeholder/v0_append
text: |
  A string partition value is stored unchanged. One append holds both that text and a null, which belong in two
  partitions. delta-rs writes one file, in which both rows are null. Spark and Trino also store that text as null.
engines:
  delta-rs:
    version: 1.8.0
    project: delta-rs
    checks:
      writers:
        part_hive_placeholder: [v0_append, v0_append.on_dat]
  spark:
    version: 4.2.0 with Delta 4.4.0
    project: Delta Spark
    checks:
      writers:
        part_hive_placeholder: [v0_append, v0_append.on_dat]
  trino:
    version: '434'
    project: Trino
    old: true
    checks:
      writers_on_s3:
        part_hive_placeholder: [v0_append]
