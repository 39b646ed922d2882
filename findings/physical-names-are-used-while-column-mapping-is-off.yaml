title: Physical names are used while column mapping is off
kind: wrong-answer
rank: 100
shows: still
rules: [cm.read-none]
spec: specs/column_mapping/cm_inert_metadata.yaml
command: dat test --engine sail --engine clickhouse --only cm_inert_metadata_none/read_latest
text: |
  In the mode `none`, columns are read by display name. In this table, each of two columns has the other's name as its
  physical name. Sail and ClickHouse return `(100, 1)` for the row `(1, 100)`. Spark and the Java kernel use those names
  only to skip files, so a filter loses its row (`cm_inert_metadata_none/read_filtered`). Sail also writes by them, so its
  append swaps the two values for other readers.
engines:
  sail:
    version: 0.7.2
    project: Sail
    checks:
      readers:
        cm_inert_metadata_none: [read_filtered, read_latest]
        cm_inert_metadata_reader_1: [read_filtered, read_latest]
        cm_inert_metadata_unset: [read_filtered, read_latest]
      writers:
        cm_inert_metadata_none: [v0_append.on_dat]
        cm_inert_metadata_reader_1: [v0_append.on_dat]
        cm_inert_metadata_unset: [v0_append.on_dat]
  clickhouse:
    version: 26.12.1.1
    project: ClickHouse
    checks:
      readers:
        cm_inert_metadata_none: [read_filtered, read_latest]
        cm_inert_metadata_reader_1: [read_filtered, read_latest]
        cm_inert_metadata_unset: [read_filtered, read_latest]
  spark:
    version: 4.2.0 with Delta 4.4.0
    project: Delta Spark
    checks:
      readers:
        cm_inert_metadata_none: [read_filtered]
        cm_inert_metadata_reader_1: [read_filtered]
        cm_inert_metadata_unset: [read_filtered]
  kernel-java:
    version: 4.4.0
    project: Delta Kernel Java
    checks:
      readers:
        cm_inert_metadata_none: [read_filtered]
        cm_inert_metadata_reader_1: [read_filtered]
        cm_inert_metadata_unset: [read_filtered]
