title: Spark's hybrid calendar is ignored
kind: disputed
rank: 1310
shows: still
rules: [quirk.hybrid-calendar]
spec: specs/parquet/pq_hybrid_calendar.yaml
command: dat test --engine delta-rs --engine duckdb --level may --only pq_hybrid_calendar_micros/read_latest
text: |
  A file whose footer has `org.apache.spark.legacyDateTime` counts old days in the Julian calendar. These engines return
  1582-10-04 as 1582-10-14, and 0001-01-01 as a day in the year before. A filter for the written date finds no row. The
  protocol does not mention this calendar.
engines:
  deltalake:
    version: 1.1.5
    project: delta-kernel-rs
    advisory:
      readers:
        pq_hybrid_calendar_except_int96: [read_latest, read_old_date]
        pq_hybrid_calendar_int96: [read_latest, read_old_date]
        pq_hybrid_calendar_micros: [read_latest, read_old_date]
        pq_hybrid_calendar_millis: [read_latest, read_old_date]
        pq_hybrid_calendar_only_int96: [read_latest]
        pq_hybrid_calendar_spark_2: [read_latest, read_old_date]
        pq_hybrid_calendar_spark_3_0: [read_latest]
        pq_hybrid_nested: [read_latest]
        pq_hybrid_rewritten: [read_both_calendars, read_v0, read_v1, read_v2,
          updated_cdf]
  delta-rs:
    version: 1.8.0
    project: delta-rs
    advisory:
      readers:
        pq_hybrid_calendar_except_int96: [read_latest, read_old_date]
        pq_hybrid_calendar_int96: [read_latest, read_old_date]
        pq_hybrid_calendar_micros: [read_latest, read_old_date]
        pq_hybrid_calendar_millis: [read_latest, read_old_date]
        pq_hybrid_calendar_only_int96: [read_latest]
        pq_hybrid_calendar_spark_2: [read_latest, read_old_date]
        pq_hybrid_calendar_spark_3_0: [read_latest]
        pq_hybrid_nested: [read_latest]
        pq_hybrid_rewritten: [read_both_calendars, read_v0, read_v1, read_v2,
          updated_cdf]
  duckdb:
    version: 1.5.5
    project: DuckDB
    advisory:
      readers:
        pq_hybrid_calendar_except_int96: [read_latest, read_old_date]
        pq_hybrid_calendar_int96: [read_latest, read_old_date]
        pq_hybrid_calendar_micros: [read_latest, read_old_date]
        pq_hybrid_calendar_millis: [read_latest, read_old_date]
        pq_hybrid_calendar_only_int96: [read_latest]
        pq_hybrid_calendar_spark_2: [read_latest, read_old_date]
        pq_hybrid_calendar_spark_3_0: [read_latest]
        pq_hybrid_nested: [read_latest]
        pq_hybrid_rewritten: [read_both_calendars, read_v0, read_v1, read_v2]
  polars:
    version: 2.2.0
    project: Polars
    advisory:
      readers:
        pq_hybrid_calendar_except_int96: [read_latest, read_old_date]
        pq_hybrid_calendar_int96: [read_latest, read_old_date]
        pq_hybrid_calendar_micros: [read_latest, read_old_date]
        pq_hybrid_calendar_millis: [read_latest, read_old_date]
        pq_hybrid_calendar_only_int96: [read_latest]
        pq_hybrid_calendar_spark_2: [read_latest, read_old_date]
        pq_hybrid_calendar_spark_3_0: [read_latest]
        pq_hybrid_nested: [read_latest]
        pq_hybrid_rewritten: [read_both_calendars, read_v0, read_v1, read_v2]
  daft:
    version: 0.7.26
    project: Daft
    advisory:
      readers:
        pq_hybrid_calendar_except_int96: [read_latest, read_old_date]
        pq_hybrid_calendar_int96: [read_latest, read_old_date]
        pq_hybrid_calendar_micros: [read_latest, read_old_date]
        pq_hybrid_calendar_millis: [read_latest, read_old_date]
        pq_hybrid_calendar_only_int96: [read_latest]
        pq_hybrid_calendar_spark_2: [read_latest, read_old_date]
        pq_hybrid_calendar_spark_3_0: [read_latest]
        pq_hybrid_nested: [read_latest]
        pq_hybrid_rewritten: [read_both_calendars, read_v0, read_v1, read_v2]
  sail:
    version: 0.7.2
    project: Sail
    advisory:
      readers:
        pq_hybrid_calendar_except_int96: [read_latest, read_old_date]
        pq_hybrid_calendar_int96: [read_latest, read_old_date]
        pq_hybrid_calendar_micros: [read_latest, read_old_date]
        pq_hybrid_calendar_millis: [read_latest, read_old_date]
        pq_hybrid_calendar_only_int96: [read_latest]
        pq_hybrid_calendar_spark_2: [read_latest, read_old_date]
        pq_hybrid_calendar_spark_3_0: [read_latest]
        pq_hybrid_nested: [read_latest]
        pq_hybrid_rewritten: [read_both_calendars, read_v0, read_v1, read_v2]
  clickhouse:
    version: 26.12.1.1
    project: ClickHouse
    advisory:
      readers:
        pq_hybrid_calendar_except_int96: [read_latest, read_old_date]
        pq_hybrid_calendar_int96: [read_latest, read_old_date]
        pq_hybrid_calendar_micros: [read_latest, read_old_date]
        pq_hybrid_calendar_millis: [read_latest, read_old_date]
        pq_hybrid_calendar_only_int96: [read_latest]
        pq_hybrid_calendar_spark_2: [read_latest, read_old_date]
        pq_hybrid_calendar_spark_3_0: [read_latest]
        pq_hybrid_nested: [read_latest]
        pq_hybrid_rewritten: [read_both_calendars, read_v0, read_v1, read_v2]
  kernel-java:
    version: 4.4.0
    project: Delta Kernel Java
    checks:
      readers:
        pq_hybrid_calendar_except_int96: [read_latest, read_old_date]
        pq_hybrid_calendar_int96: [read_latest, read_old_date]
        pq_hybrid_calendar_micros: [read_latest, read_old_date]
        pq_hybrid_calendar_millis: [read_latest, read_old_date]
        pq_hybrid_calendar_only_int96: [read_latest]
        pq_hybrid_calendar_spark_2: [read_latest, read_old_date]
        pq_hybrid_calendar_spark_3_0: [read_latest]
        pq_hybrid_nested: [read_latest]
        pq_hybrid_rewritten: [read_both_calendars, read_v0, read_v1, read_v2]
