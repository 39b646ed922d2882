# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A merge, update or delete that touches no row adds nothing to the feed.
covers: [cdc.enabled, cdc.fallback]
tags: [writer]
source: https://github.com/delta-io/delta/issues/1500
# Catches a writer that rewrites the matched file without change files, so that its rows seem deleted and inserted.
schema: {id: int, n: int}
properties: {delta.enableChangeDataFeed: true}
versions: latest
commits:
  - append: [[1, 10], [3, 30]]
  - merge: {key: [id], when_matched: ignore, rows: [[1, 11]]}
  - update: {set: {n: 0}, where: id = 2}
  - delete: id = 2
  - append: [[4, 40]]
reads:
  - {name: only_the_append, changes: {from: 1}, expect: {count: 1, all: id = 4 AND _change_type = 'insert'}}
