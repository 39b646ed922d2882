# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: Each domain has its newest configuration, and a removed one is hidden until it is set again.
covers: [domain.fields, domain.reader, domain.tombstone, replay.domain]
# Catches a reader that keeps the first, merges configurations, shows tombstones, or never lets a removed domain return.
schema:
  id: long
commits:
  - append: [1]
    domains: {kept: one, changed: '{"a":1}', gone: one, back: one}
  - empty:
    domains: {changed: '{"b":2}', gone: null, back: null}
    expect: {log: [{action: domainMetadata, count: 2, has: {removed: true}}]}
  - append: [2]
    domains: {back: two}
    expect: {rows: [1, 2]}
versions: [1]
