# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: The feed is read up to the latest version though no commit has a `commitInfo`.
covers: [cdc.fallback, commitinfo.free-form]
# Catches a reader whose feed requires that optional action.
schema: {id: int}
properties: {delta.enableChangeDataFeed: true}
write: {commit_info: false}
versions: latest
commits:
  - append: [1]
    expect: {log: [{action: commitInfo, count: 0}]}
reads:
  - {name: all, changes: {from: 0}, columns: [id, _change_type], expect: {rows: [[1, insert]]}}
