# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A reader keeps a file that any arm of an OR or member of an IN list may match.
covers: [stats.tight]
# Catches a reader that tries only the first member, takes the list as sorted, or skips on NOT IN when both
# bounds are listed.
schema: {v: int}
versions: latest
commits:
  - append:
      files: [[1, 2, 3], [10, 11, 12], [20, null]]
    expect: {files: 3}
reads:
  - {name: unsorted, where: "v IN (11, 20, 1, 7)", expect: {rows: [1, 11, 20]}}
  - {name: with_null, where: "v IN (NULL, 12)", expect: {rows: [12]}}
  - {name: unlisted, where: "v NOT IN (1, 3, 10, 12)", expect: {rows: [2, 11, 20]}}
  - {name: unlisted_null, where: "v NOT IN (1, NULL)", expect: {count: 0}}
  - {name: either, where: v < 2 OR v > 12, expect: {rows: [1, 20]}}
  - {name: or_null, where: v = 2 OR v IS NULL, expect: {rows: [2, null]}}
  - {name: between, where: v BETWEEN 3 AND 10, expect: {rows: [3, 10]}}
  - {name: inside, where: v > 10 AND v < 12, expect: {rows: [11]}}
