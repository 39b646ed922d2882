# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A table that only supports row tracking reads as any other, with or without ids on its files.
covers: [rt.assign, rt.suspended, feature.active]
tags: [writer]
# Catches a reader that demands the ids or the hidden columns' names, and a writer that assigns ids by the wrong property.
schema: {id: int}
features: [rowTracking]
versions: latest
commits:
  - append: [1]
    expect: {log: [{action: add, has: {baseRowId: 0}}]}
  - alter: {set_properties: {delta.rowTrackingSuspended: true}}
  - append: [2]
    expect: {rows: [1, 2], log: [{action: add, lacks: [baseRowId, defaultRowCommitVersion]}]}
