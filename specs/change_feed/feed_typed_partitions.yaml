# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: The feed parses typed partition values, and keeps the columns in the schema's order.
covers: [cdc.fields, partition.date, partition.number, partition.timestamp-utc, partition.null-empty]
# Catches a reader whose feed appends partition columns last, leaves them as text, or takes "" for a value.
schema: {day: date, id: int, amount: "decimal(5,2)", at: timestamp}
partition_by: [at, day, amount]
properties: {delta.enableChangeDataFeed: true}
write: {null_partitions: empty}
versions: latest
commits:
  - append: [[2024-02-29, 1, -1.50, 2024-02-29T23:59:59.000001Z], [null, 2, null, null]]
  - update: {set: {id: id + 10}}
  - overwrite: []
reads:
  - name: all
    changes: {from: 0}
    expect:
      count: 8
      exactly:
        - {count: 4, where: day = DATE '2024-02-29' AND amount = -1.50}
        - {count: 4, where: day IS NULL AND amount IS NULL AND at IS NULL}
