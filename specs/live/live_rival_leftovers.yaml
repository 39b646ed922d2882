# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A writer that loses its version keeps the rival's checksum, and builds on the rival's domain.
covers: [crc.write-once, domain.conflict, rt.high-water, log.no-overwrite]
# Both commits set the domain `delta.rowTracking`. Catches a writer that commits its own value over the
# rival's higher one, and one that writes its checksum under the version that it first tried.
schema: {id: int}
properties: {delta.enableRowTracking: true}
versions: latest
commits:
  - append: [1]
    then: [checksum]
    expect: {rows: [1]}
live:
  - name: append_meets_append
    engine: {append: [2]}
    meanwhile: [{append: [3, 4, 5], then: [checksum]}]
    expect: {done: {rows: [1, 2, 3, 4, 5]}, refused: {rows: [1, 3, 4, 5]}}
