# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: Application ids are exact text, and versions are signed 64-bit integers.
covers: [txn.fields, replay.txn]
# Catches a reader that folds or trims ids, takes 0 or -1 for none, or passes versions through 32 bits or a double.
schema:
  id: long
commits:
  - append: [1]
    txn:
      - {app: job, version: 0}
      - {app: Job, version: -1}
      - {app: "job ", version: 9007199254740993}
      - {app: "é/\"☃\"", version: 9223372036854775807}
    expect: {rows: [1], log: [{action: txn, count: 4}]}
versions: latest
