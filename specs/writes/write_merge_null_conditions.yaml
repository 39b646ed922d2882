# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A clause whose condition is null passes the row on to the next, and a row that none takes stays.
covers: [replay.files]
tags: [writer]
# Catches a writer that takes null for true, or reaches a later clause by `NOT` of the earlier condition,
# which is null too. The row of nulls catches one that takes it for the empty side of its outer join.
schema: id INT, n INT
versions: latest
commits:
  - append: [[1, 10], [2, null], [3, 30], [4, null], [null, null]]
  - merge:
      rows: [[1, null], [2, 20], [5, null], [6, null]]
      key: [id]
      when_matched:
        - {where: source.n > target.n, do: delete}
        - {where: target.id = 1, values: {n: 11}}
      when_not_matched:
        - {where: source.n > 0}
        - {where: source.id = 5, set: {id: source.id}, values: {n: 55}}
      when_not_matched_by_source:
        - {where: target.n > 0, do: delete}
        - {where: target.id = 4, values: {n: 44}}
    expect: {rows: [[1, 11], [2, null], [4, 44], [5, 55], [null, null]]}
