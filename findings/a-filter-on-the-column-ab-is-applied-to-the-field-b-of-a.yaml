title: A filter on the column `a.b` is applied to the field `b` of `a`
kind: wrong-answer
rank: 200
shows: still
rules: [schema.field]
spec: specs/statistics/stats_dotted_name.yaml
command: dat test --engine duckdb --only stats_dotted_name_json/read_column
text: |
  A column's name may hold a dot. A filter on such a column matches one row, but DuckDB applies it to the struct's field
  and returns none. If the table has no such struct, the filter fails with "unknown column" (`type_column_names_dot`).
  Spark loses the row too, in the filter that it gives to Parquet, so its cause may lie in Apache Spark or in
  parquet-java.
engines:
  duckdb:
    version: 1.5.5
    project: DuckDB
    checks:
      readers:
        cm_awkward_display_names_id: [read_dotted]
        cm_awkward_display_names_name: [read_dotted]
        part_column_name_dot: [read_equal]
        stats_dotted_name_json: [read_column]
        stats_dotted_name_parsed: [read_column]
        type_column_names_dot: [read_column, read_field]
  spark:
    version: 4.2.0 with Delta 4.4.0
    project: Delta Spark
    checks:
      readers:
        stats_dotted_name_json: [read_column]
        stats_dotted_name_parsed: [read_column]
