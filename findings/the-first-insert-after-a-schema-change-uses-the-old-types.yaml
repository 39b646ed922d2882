title: The first insert after a schema change uses the old types
kind: wrong-write
rank: 730
shows: live
rules: [meta.replace, widen.date]
spec: specs/type_widening/widen_date.yaml
command: dat test --live --engine clickhouse --only widen_date/refresh_write
text: |
  While a ClickHouse table stays defined, another writer widens its date column to `timestamp_ntz`. The next `INSERT ...
  SELECT * FROM file(...)` reads the file by the old type, so it commits `2024-02-29 12:30:00` as `2024-02-29 00:00:00`
  and reports success. That happens even with `delta_lake_reload_schema_for_consistency`, which promises a fresh schema
  for each query. After a column is added, the same insert fails once instead. It is right if a read comes first.
engines:
  clickhouse:
    version: 26.12.1.1
    project: ClickHouse
    checks:
      live:
        widen_date: [refresh_write]
