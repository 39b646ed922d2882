# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: Only the files that the log names belong to the table.
covers: [replay.files, data.location]
# Catches a reader that lists the table's folders for Parquet files.
schema: {id: long, city: string}
partition_by: [city]
commits:
  - append: [[1, Oslo]]
    expect: {rows: [[1, Oslo]]}
tamper:
  - {copy: {data: 0}, to: part-00009.snappy.parquet}
  - {copy: {data: 0}, to: city=Oslo/part-00009.snappy.parquet}
  - {copy: {data: 0}, to: city=Rome/part-00009.snappy.parquet}
  - {replace: broken.parquet, text: not Parquet}
  - {replace: _SUCCESS, text: ""}
versions: latest
