# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A vacuum keeps the live files that the log names by absolute paths.
covers: [path.absolute]
tags: [writer]
# Catches a writer that compares the listed files with the log's paths as text, when it vacuums dat's table.
schema: {id: int}
write: {paths: absolute}
versions: latest
commits:
  - append: [1]
  - append: [2]
    then: [vacuum]
    expect: {rows: [1, 2]}
