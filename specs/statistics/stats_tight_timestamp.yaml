# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A timestamp's maximum is floored to milliseconds even where `tightBounds` is true.
covers: [stats.tight, stats.truncation]
# Catches a reader that takes tight for exact.
schema: {id: int, t: timestamp}
properties: {delta.enableDeletionVectors: true}
write: {vector_bounds: tight}
versions: latest
commits:
  - append: [[1, 2024-01-01 00:00:00.123456], [2, 2024-01-02 00:00:00]]
  - delete: id = 2
    expect: {log: [{action: add, has: {stats.tightBounds: true, stats.maxValues.t: "2024-01-01T00:00:00.123Z"}}]}
reads:
  - {name: above_bound, where: "t > TIMESTAMP '2024-01-01 00:00:00.123'", expect: {count: 1, all: id = 1}}
