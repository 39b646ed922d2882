title: A string maximum cut to a prefix is taken for the real one
kind: disputed
rank: 1180
shows: still
rules: [stats.truncation]
spec: specs/statistics/stats_long_strings.yaml
command: dat test --engine sail --engine trino --engine clickhouse --engine deltalake --engine delta-rs --engine duckdb --engine polars --level should --only stats_long_strings_prefix/read_above_stem -v
text: |
  The protocol says of bounds: "String columns are cut off at a fixed prefix length". A value may therefore be greater
  than its file's maximum. A filter on such values matches 2 rows, but these engines return none. Only that footnote backs
  the table: the text above it says that a maximum is at least every value. Spark pads its maximum, so its own tables do
  not provoke this.
engines:
  sail:
    version: 0.7.2
    project: Sail
    checks:
      readers:
        stats_long_strings_prefix: [read_above_stem, read_at_max, read_at_min,
          read_not_stem]
        stats_string_edges_cut_short: [read_at_max]
  trino:
    version: '434'
    project: Trino
    old: true
    checks:
      readers:
        stats_long_strings_prefix: [read_above_stem, read_at_max, read_at_min,
          read_not_stem]
        stats_string_edges_cut_short: [read_at_max]
  clickhouse:
    version: 26.12.1.1
    project: ClickHouse
    checks:
      readers:
        stats_long_strings_prefix: [read_above_stem, read_at_max, read_at_min,
          read_not_stem]
        stats_string_edges_cut_short: [read_at_max]
  deltalake:
    version: 1.1.5
    project: delta-kernel-rs
    checks:
      readers:
        stats_long_strings_prefix: [read_above_stem, read_at_max, read_at_min,
          read_not_stem]
        stats_string_edges_cut_short: [read_at_max]
  delta-rs:
    version: 1.8.0
    project: delta-rs
    checks:
      readers:
        stats_long_strings_prefix: [read_above_stem, read_at_max, read_at_min,
          read_not_stem, read_stem]
        stats_string_edges_cut_short: [read_at_max]
  duckdb:
    version: 1.5.5
    project: DuckDB
    checks:
      readers:
        stats_long_strings_prefix: [read_above_stem, read_at_max, read_at_min,
          read_not_stem]
        stats_string_edges_cut_short: [read_at_max]
  polars:
    version: 2.2.0
    project: Polars
    checks:
      readers:
        stats_long_strings_prefix: [read_above_stem, read_at_max, read_at_min,
          read_not_stem]
        stats_string_edges_cut_short: [read_at_max]
  spark:
    version: 4.2.0 with Delta 4.4.0
    project: Delta Spark
    checks:
      readers:
        stats_long_strings_prefix: [read_above_stem, read_at_max, read_at_min,
          read_not_stem]
        stats_string_edges_cut_short: [read_at_max]
  kernel-java:
    version: 4.4.0
    project: Delta Kernel Java
    checks:
      readers:
        stats_long_strings_prefix: [read_above_stem, read_at_max, read_at_min,
          read_not_stem]
        stats_string_edges_cut_short: [read_at_max]
