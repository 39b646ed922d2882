# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A commit that switches a feature on may use it at once, whatever the order of its lines.
covers: [log.unordered, feature.active, dv.apply, widen.read, cm.log-names, cdc.exclusive]
# Catches a reader that reads a commit's files under the metadata or protocol of the version before, or of the lines so far.
matrix:
  feature:
    - {name: vectors, evolve: {set_properties: {delta.enableDeletionVectors: true}}, n: 11}
    - {name: widening, evolve: {set_properties: {delta.enableTypeWidening: true}, change_type: {n: long}}, n: 4294967296}
    - {name: mapping, evolve: {set_properties: {delta.columnMapping.mode: name}, rename_columns: {id: key}}, n: 11}
    - {name: feed, evolve: {set_properties: {delta.enableChangeDataFeed: true}}, n: 11}
schema: {id: int, n: int}
versions: latest
commits:
  - append: {files: [[[1, 10], [2, 20]], [[3, 30]]]}
  - evolve: "{{ feature.evolve }}"
    update: {set: {n: "{{ feature.n }}"}, where: n = 10}
    write: {action_order: reversed}
    expect: {rows: [[1, "{{ feature.n }}"], [2, 20], [3, 30]]}
reads:
  - name: the_update
    when: "{{ feature.name == 'feed' }}"
    changes: {from: 1}
    expect: {rows: [[1, 10, update_preimage, 1, 2024-01-01T00:00:01Z], [1, 11, update_postimage, 1, 2024-01-01T00:00:01Z]]}
