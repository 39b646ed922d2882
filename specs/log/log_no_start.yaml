# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A log with neither commit 0 nor a checkpoint cannot be read, even if it has metadata and a protocol.
covers: [log.versions, cleanup.checkpoint]
# Catches a reader that starts from the first commit that it finds.
schema:
  id: long
commits:
  - append: [0]
  - alter: {set_properties: {delta.enableChangeDataFeed: true}}
    expect: {log: [{action: metaData}, {action: protocol}]}
  - append: [2]
tamper:
  - remove: {commit: 0}
invalid: DELTA_TRUNCATED_TRANSACTION_LOG
diagnostics: [2103]
