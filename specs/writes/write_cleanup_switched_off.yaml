# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: No commit is cleaned from the log of a table that has switched clean-up off.
covers: [cleanup.delete]
tags: [writer]
# Catches a writer that looks only at the retention. dat's own commits are old enough to have expired.
schema: {id: int}
properties:
  delta.enableExpiredLogCleanup: false
  delta.logRetentionDuration: interval 1 days
versions: latest
commits:
  - append: [1]
  - append: [2]
    then: [checkpoint, clean_log]
    expect: {rows: [1, 2]}
