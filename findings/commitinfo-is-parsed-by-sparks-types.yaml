title: '`commitInfo` is parsed by Spark''s types'
kind: refusal
rank: 860
shows: still
rules: [commitinfo.free-form]
spec: specs/transactions/info_free_form.yaml
command: dat test --engine sail --engine trino --only info_free_form_nested/read_latest
text: |
  A `commitInfo` action may hold any JSON. The table has 2 rows, but Sail fails with "Invalid JSON in log record", and
  Trino with "Failed to access table location". Spark cannot read a table in which the `timestamp` of that action is text
  (`info_free_form_other_types`).
engines:
  sail:
    version: 0.7.2
    project: Sail
    checks:
      readers:
        info_free_form_nested: [read_latest, read_latest.count]
        info_free_form_other_types: [read_latest, read_latest.count]
    advisory:
      readers:
        info_free_form_list: [read_latest, read_latest.count]
  trino:
    version: '434'
    project: Trino
    old: true
    checks:
      readers:
        info_free_form_nested: [read_latest, read_latest.count, snapshot_latest]
        info_free_form_other_types: [read_latest, read_latest.count, snapshot_latest]
  spark:
    version: 4.2.0 with Delta 4.4.0
    project: Delta Spark
    checks:
      readers:
        info_free_form_list: [read_latest, read_latest.count, snapshot_latest]
        info_free_form_other_types: [read_latest, read_latest.count, snapshot_latest]
