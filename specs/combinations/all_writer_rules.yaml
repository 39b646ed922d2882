# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: Generated, identity and default columns, constraints and the append-only rule hold together, and a reader needs none of them.
covers: [generated.enforce, identity.values, default.write, check.enforce, invariant.enforce, append-only]
tags: [writer]
# Catches a writer that checks constraints before it fills columns, and a reader that refuses writer features.
schema:
  id: {type: long, identity: {start: 100}}
  n: {type: int, default: 3, invariant: n > 0}
  twice: {type: int, generated: n * 2}
properties: {delta.appendOnly: true, delta.constraints.small: twice < 10}
versions: latest
commits:
  - append: [{n: 1}, {}]
    expect: {rows: [[100, 1, 2], [101, 3, 6]], protocol: {reader: 1, writer: 7}}
    refuses:
      - append: [{n: 5}]
      - append: [{n: 0}]
