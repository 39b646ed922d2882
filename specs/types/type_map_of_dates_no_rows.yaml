# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A table without rows keeps the types of a map's dates and timestamps.
covers: [schema.primitives, parquet.nested]
# Catches a reader that builds an empty map column from the integers that such values are stored as.
schema: {days: "map<int, date>", times: "map<timestamp, int>"}
versions: latest
commits:
  - create: {}
    expect: {rows: []}
