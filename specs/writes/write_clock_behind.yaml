# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: An in-commit timestamp is later than the one before it, even if the writer's clock is not.
covers: [ict.monotonic]
tags: [writer]
# Catches a writer that goes by its clock alone, when it appends to dat's table.
schema: {id: int}
properties:
  delta.enableInCommitTimestamps: true
versions: latest
commits:
  - append: [1]
    at: 2100-01-01T00:00:00Z
  - append: [2]
    expect: {rows: [1, 2]}
