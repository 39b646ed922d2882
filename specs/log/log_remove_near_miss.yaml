# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A `remove` takes away only the file with exactly its path and its vector.
covers: [file.key, replay.files]
# Catches a reader that folds the case of paths, or lets a second remove of the file without its vector match.
matrix:
  miss:
    - {name: case, remove: {path: DATA.parquet, dataChange: true}}
    - {name: vector, remove: {path: data.parquet, dataChange: true}}
schema: {id: int}
properties: {delta.enableDeletionVectors: true}
versions: latest
commits:
  - append: [1, 2]
  - delete: id = 1
    when: "{{ miss.name == 'vector' }}"
  - append: [3]
    actions: [{remove: "{{ miss.remove }}"}]
    expect: {rows: "{{ [2, 3] if miss.name == 'vector' else [1, 2, 3] }}"}
tamper:
  - {copy: {data: 0}, to: data.parquet}
  - {edit: {commit: 0}, action: add, set: {path: data.parquet}}
  - {edit: {commit: 1}, action: remove, set: {path: data.parquet}, when: "{{ miss.name == 'vector' }}"}
  - {edit: {commit: 1}, action: add, set: {path: data.parquet}, when: "{{ miss.name == 'vector' }}"}
