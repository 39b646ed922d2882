# What the page calls each engine, in the order of its results. Each has a list in known-failures/.
engines:
  spark: Spark
  kernel-java: Delta Kernel Java
  deltalake: deltalake
  delta-rs: delta-rs
  duckdb: DuckDB
  polars: Polars
  daft: Daft
  sail: Sail
  clickhouse: ClickHouse
  trino: Trino
# The projects that a finding can count against.
projects: [ClickHouse, Daft, Delta Kernel Java, Delta Spark, DuckDB, Polars, Sail, Trino, arrow-rs,
  delta-kernel-rs, delta-rs, object_store]
