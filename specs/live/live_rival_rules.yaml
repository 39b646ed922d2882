# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A write keeps the rules that a rival has just given the table, or is refused.
covers: [protocol.refuse-feature, append-only, cdc.enabled, cm.parquet, rt.assign, data.partition-complete]
# Each rival changes what a commit must hold, or may not hold, and removes no file that the engine removes.
# Catches a writer whose check for conflicts looks at files alone, or at only one of protocol and metaData.
schema: {id: int, n: int}
commits:
  - append: {files: [[[1, 10], [2, 20]], [[3, 30]]]}
    expect: {count: 3}
live:
  - name: append_meets_unknown_feature
    engine: &append {append: [[5, 50]]}
    meanwhile: &unknown [{alter: {add_features: [{name: futureFeature, kind: writer}]}}]
    expect: &unchanged {refused: {rows: [[1, 10], [2, 20], [3, 30]]}}
  - {name: delete_meets_unknown_feature, engine: &delete {delete: id = 1}, meanwhile: *unknown}
  - {name: optimize_meets_unknown_feature, engine: optimize, meanwhile: *unknown}
  - name: alter_meets_unknown_feature
    engine: {alter: {set_properties: {team: sales}}}
    meanwhile: *unknown

  - name: delete_meets_append_only
    engine: *delete
    meanwhile: &append_only [{alter: {set_properties: {delta.appendOnly: true}}}]
    expect: *unchanged
  - name: update_meets_append_only
    engine: &update {update: {set: {n: n + 1}, where: id = 1}}
    meanwhile: *append_only
  - {name: overwrite_meets_append_only, engine: {overwrite: [[5, 50]]}, meanwhile: *append_only}

  # The commit that the engine has prepared has no change file, which the feed needs to show an update.
  - name: delete_meets_feed
    engine: *delete
    meanwhile: &feed [{alter: {set_properties: {delta.enableChangeDataFeed: true}}}]
    expect: {done: {rows: [[2, 20], [3, 30]]}}
  - {name: update_meets_feed, engine: *update, meanwhile: *feed}
  - {name: merge_meets_feed, engine: {merge: {key: [id], rows: [[1, 11], [5, 50]]}}, meanwhile: *feed}

  - name: append_meets_mapping
    engine: *append
    meanwhile: &mapping [{alter: {set_properties: {delta.columnMapping.mode: name}}}]
    expect: {done: {rows: [[1, 10], [2, 20], [3, 30], [5, 50]]}}
  - {name: new_column_meets_mapping, engine: {alter: {add_columns: {extra: long}}}, meanwhile: *mapping}

  # Every file must have row ids, whichever of the two added it.
  - name: append_meets_tracking
    engine: *append
    meanwhile: [{alter: &tracking {set_properties: {delta.enableRowTracking: true}}}]
  - name: tracking_meets_append
    engine: {alter: *tracking}
    meanwhile: [{append: [[6, 60]]}]

  # The engine's file has no partition value.
  - name: append_meets_partitioning
    engine: *append
    meanwhile: [{overwrite: {schema: {id: int, n: int}, partition_by: [n], rows: [[6, 60]]}}]
    expect: {done: {rows: [[5, 50], [6, 60]]}}
  - name: append_meets_not_null
    engine: {append: [[5, null]]}
    meanwhile: [{overwrite: {schema: {id: int, n: int not null}, rows: [[6, 60]]}}]
    expect: {refused: {rows: [[6, 60]]}}
