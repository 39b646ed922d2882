title: Adding a `timestamp_ntz` column does not switch on its feature
kind: wrong-write
rank: 1800
shows: s3
rules: [ntz.feature]
spec: specs/schema_changes/evolve_filter_added_timestamp.yaml
command: dat test --writer --store s3 --engine trino --only evolve_filter_added_timestamp/v1_alter
text: |
  A table with a `timestamp_ntz` column needs the feature `timestampNtz`. Trino adds such a column and leaves the protocol
  as it was, so delta-rs then refuses the table.
engines:
  trino:
    version: '434'
    project: Trino
    old: true
    checks:
      writers_on_s3:
        evolve_filter_added_timestamp: [v1_alter]
