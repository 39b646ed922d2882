title: A partition value's UTC offset is dropped
kind: disputed
rank: 1190
shows: still
rules: [partition.timestamp-utc]
spec: specs/partitions/part_text_form.yaml
command: dat test --engine duckdb --only part_text_form_iso_offset/read_latest
text: |
  The protocol lists only `Z` as the zone of a partition value, so a reader may refuse another offset, but must not
  misread it. The value `2024-05-06T01:08:09+05:30` is 19:38:09 UTC on the day before. DuckDB returns 01:08:09 UTC.
engines:
  duckdb:
    version: 1.5.5
    project: DuckDB
    checks:
      readers:
        part_text_form_iso_offset: [read_equal, read_latest]
