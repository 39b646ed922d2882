# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: The catalog's commits are replayed oldest first, although Unity Catalog lists them newest first.
covers: [catalog.read, replay.files]
# A file is added, removed and added again, and the next is added and removed. Catches a reader that keeps the
# catalog's order, one that sorts the versions as text, and one that takes only the first few of ten.
schema: {id: int}
features: [catalogManaged]
commits:
  - append: [1]
  - {append: [2], published: false}
  - delete: id = 2
  - restore: 1
  - append: [10]
  - append: [11]
  - append: [12]
  - append: [13]
  - append: [14]
  - append: [3]
  - delete: id = 3
    expect: {rows: [1, 2, 10, 11, 12, 13, 14]}
versions: latest
reads:
  - {name: removed, version: 2, expect: {rows: [1]}}
  - {name: restored, version: 3, expect: {rows: [1, 2]}}
  - {name: before_last, version: 9, where: id < 10, expect: {rows: [1, 2, 3]}}
