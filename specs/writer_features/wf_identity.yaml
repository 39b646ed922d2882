# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: Identity values go on from the high water mark by the step, and are never used again.
covers: [identity.metadata, identity.values, identity.mark, identity.explicit]
tags: [writer]
# Catches a reader that rejects numbers and booleans in column metadata, and a writer that restarts or takes a given value.
matrix:
  sequence:
    - {name: up, start: 4294967296, step: 10, rows: [[4294967296, a], [4294967316, c]]}
    - {name: down, start: 0, step: -3, rows: [[0, a], [-6, c]]}
schema:
  id: {type: long, identity: {start: "{{ sequence.start }}", step: "{{ sequence.step }}"}}
  word: string
versions: latest
commits:
  - append: [{word: a}, {word: b}]
    expect: {protocol: {reader: 1, writer: 6}}
    refuses:
      - append: [[7, x]]
  - delete: word = 'b'
  - append: [{word: c}]
    expect: {rows: "{{ sequence.rows }}"}
