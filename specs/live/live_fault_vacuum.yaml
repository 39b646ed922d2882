# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A vacuum that meets a fault deletes no file that the latest version uses.
covers: [replay.files, file.re-add, dv.relative, log.versions]
# The restore brings back a file that has a tombstone, and the last commit adds a file or a vector. Catches a
# vacuum that works from the part of the log that it could read.
matrix:
  kind: {table_kinds: [plain, vectors]}
schema: {id: int}
properties: "{{ kind.properties }}"
commits:
  - append: {files: [[1, 2], [3], [4]]}
  - delete: id = 3
  - restore: 0
  - delete: id IN (1, 4)
    expect: {rows: [2, 3]}
versions: latest
live:
  - {name: second_page_fails, engine: vacuum, fault: {at: listing, nth: 2, do: fail, times: always}}
  - {name: listings_cut, engine: vacuum, fault: {at: listing, do: cut, times: always}}
  - {name: log_fails, engine: vacuum, fault: {at: log, nth: 2, do: fail, times: always}}
  - {name: log_cut, engine: vacuum, fault: {at: log, do: cut, times: always}}
  - {name: delete_throttled, engine: vacuum, fault: {at: data, do: throttle}}
  - {name: delete_reply_lost, engine: vacuum, fault: {at: data, do: lose_reply}}
  - {name: killed_at_delete, engine: vacuum, fault: {at: data, do: kill}}
  # Some engines record the start and the end of a vacuum as commits.
  - {name: commit_reply_lost, engine: vacuum, fault: {at: commit, do: lose_reply}}
  - {name: killed_at_second_commit, engine: vacuum, fault: {at: commit, nth: 2, do: kill}}
