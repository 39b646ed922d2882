# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: No commit is cleaned from the log of a table that has switched clean-up off.
covers: [cleanup.delete]
tags: [writer]
# Catches a writer that looks only at the retention. dat's own commits are old enough to have expired.
level: should # The property is Spark's, and the protocol does not name it.
schema: {id: int}
properties:
  delta.enableExpiredLogCleanup: false
versions: latest
commits:
  - append: [1]
  - append: [2]
    then: [checkpoint, clean_log]
    expect: {rows: [1, 2]}
