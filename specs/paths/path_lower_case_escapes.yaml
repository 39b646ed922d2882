# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: The hexadecimal digits of an escape may be lower case.
covers: [path.uri]
# Catches a reader that decodes by replacing a few known escapes.
schema:
  id: long
commits:
  - append: [1]
    expect: {rows: [1]}
tamper:
  - {copy: {data: 0}, to: "x=1/z+z.parquet"}
  - {edit: {commit: 0}, action: add, set: {path: "x%3d1/%7a%2bz%2eparquet"}}
versions: latest
