# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A reader returns strings and binary values longer than 65,535 characters or bytes whole.
covers: [schema.primitives, parquet.simple]
# Catches a reader that keeps a length in 16 bits or a value in a fixed buffer.
schema: {id: int, s: string, b: binary}
versions: latest
commits:
  - append:
      generate:
        count: 3
        columns: {id: i, s: "concat(repeat('é', 70000), string(i))", b: "unhex(repeat('ff00', 40000))"}
    expect: {count: 3, all: length(s) = 70001}
