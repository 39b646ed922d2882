title: On S3, a `?` in a file's name starts a query
kind: refusal
rank: 1110
shows: s3
rules: [path.uri]
spec: specs/paths/path_file_names.yaml
command: dat test --store s3 --engine duckdb --only path_file_names_question/read_latest
text: |
  A file's name may have a question mark, which the log writes as `%3F`. DuckDB decodes the path, and then takes the rest
  of the name for the parameters of a URL. It fails with "Invalid query parameters found". It reads the same table in a
  local folder.
engines:
  duckdb:
    version: 1.5.5
    project: DuckDB
    checks:
      readers_on_s3:
        path_file_names_question: [read_latest, read_latest.count]
