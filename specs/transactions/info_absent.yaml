# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: Commits need no `commitInfo`.
covers: [commitinfo.free-form]
# Catches a reader that skips each commit's first line, or needs the action.
schema:
  id: long
write: {commit_info: false}
commits:
  - append: [1]
  - overwrite: [2]
  - append: [3]
    expect: {rows: [2, 3], log: [{action: commitInfo, count: 0}]}
versions: latest
