# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A commit's lines are JSON, however it is spaced, ordered or escaped.
covers: [log.ndjson]
# The last commit's `metaData` is its last line.
# Catches a reader that matches text instead of parsing, drops a line with no line feed, or splits lines at U+2028.
matrix:
  style:
    - {name: no_final_newline, key: metaData, gap: "\n", end: "", note: plain}
    - {name: crlf, key: metaData, gap: "\r\n", end: "\r\n", note: plain}
    - {name: escaped_key, key: '\u006detaData', gap: "\n", end: "\n", note: '\ud83d\ude00\/\n'}
    - {name: separators, key: metaData, gap: "\n", end: "\n", note: "a\Lb\Pc\Nd"}
schema:
  id: long
commits:
  - append: [1]
  - empty:
    expect: {rows: [1]}
tamper:
  - replace: {commit: 1}
    text: >-
      {"commitInfo":{}}{{ style.gap }} { "{{ style.key }}" : { "configuration" : { "note" : "{{ style.note }}" },
      "partitionColumns" : [ ], "format" : { "options" : { }, "provider" : "parquet" },
      "schemaString" : "{\"fields\":[{\"metadata\":{},\"nullable\":true,\"type\":\"long\",\"name\":\"id\"}],\"type\":\"struct\"}",
      "id" : "5fba94ed-9794-4965-ba6e-6ee3c0d22af9" } }{{ style.end }}
versions: latest
