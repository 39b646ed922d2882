# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: Travel by time finds unpublished versions, by their in-commit timestamps.
covers: [catalog.ict, catalog.read, ict.time-travel]
# Catches a reader that searches only the published commits. With `late` it also catches one that goes by the
# modification times, of the files or in the catalog's answer, since publishing comes long after a commit.
matrix:
  files: # When the files of versions 1 and 2 were last modified.
    - {name: prompt, v1: 2024-01-01T11:00:00Z, v2: 2024-01-01T12:00:00Z}
    - {name: late, v1: 2024-01-01T14:00:00Z, v2: 2024-01-01T15:00:00Z}
schema: {id: int}
features: [catalogManaged]
commits:
  - {append: [1], at: 2024-01-01T10:00:00Z}
  - {append: [2], at: 2024-01-01T11:00:00Z, file_time: "{{ files.v1 }}"}
  - {append: [3], at: 2024-01-01T12:00:00Z, file_time: "{{ files.v2 }}", published: false}
  - {append: [4], at: 2024-01-01T13:00:00Z}
versions: latest
reads:
  - {name: published, timestamp: 2024-01-01T11:30:00Z, expect: {rows: [1, 2]}}
  - {name: just_before, timestamp: 2024-01-01T11:59:59.999Z, expect: {rows: [1, 2]}}
  - {name: unpublished, timestamp: 2024-01-01T12:00:00Z, expect: {rows: [1, 2, 3]}}
  - {name: last, timestamp: 2024-01-01T13:00:00Z, expect: {rows: [1, 2, 3, 4]}}
