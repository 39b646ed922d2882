# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A write that loses its version to a rival in the catalog is refused, or is made again after the rival's.
covers: [catalog.ratify, catalog.publish, catalog.staged]
# Catches a writer that publishes a commit which the catalog rejected, proposes the same staged file for the next
# version, looks for the rival's commit only in the log, or publishes its own before the rival's.
matrix:
  rival: # Where the rival's commit is kept.
    - {name: published, published: true, in_catalog: false}
    - {name: held, published: true, in_catalog: true}
    - {name: unpublished, published: false, in_catalog: true}
schema: {id: int}
features: [catalogManaged]
commits:
  - append: {files: [[1, 2], [3]]}
  - append: [4]
    expect: {rows: [1, 2, 3, 4]}
versions: latest
live:
  - name: append_meets_append
    engine: {append: [5]}
    meanwhile:
      - {append: [6], published: "{{ rival.published }}", in_catalog: "{{ rival.in_catalog }}"}
    expect: {done: {rows: [1, 2, 3, 4, 5, 6]}, refused: {rows: [1, 2, 3, 4, 6]}}
  - name: append_meets_two
    engine: {append: [5]}
    meanwhile:
      - {append: [6], published: "{{ rival.published }}", in_catalog: "{{ rival.in_catalog }}"}
      - append: [7]
  - name: append_meets_constraint
    engine: {append: [50]}
    meanwhile:
      - alter: {add_constraints: {small: id < 10}}
        published: "{{ rival.published }}"
        in_catalog: "{{ rival.in_catalog }}"
    expect: {refused: {rows: [1, 2, 3, 4]}}
  - name: delete_meets_delete
    engine: {delete: id = 1}
    meanwhile:
      - {delete: id = 2, published: "{{ rival.published }}", in_catalog: "{{ rival.in_catalog }}"}
    expect: {done: {rows: [3, 4]}}
  - name: same_batch_twice
    engine: {append: [5], txn: {app: loader, version: 1}}
    meanwhile:
      - append: [5]
        txn: {app: loader, version: 1}
        published: "{{ rival.published }}"
        in_catalog: "{{ rival.in_catalog }}"
    expect: {done: {rows: [1, 2, 3, 4, 5]}}
  - name: read_meets_overwrite
    engine: read
    meanwhile:
      - {overwrite: [9], published: "{{ rival.published }}", in_catalog: "{{ rival.in_catalog }}"}
