# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A system domain that the reader does not know is ignored.
covers: [log.unknown, domain.reader]
# Catches a reader that fails on any `delta.` domain but the ones it implements.
schema:
  id: long
features: [domainMetadata]
commits:
  - append: [1]
    actions: [{domainMetadata: {domain: delta.future, configuration: "?", removed: false}}]
    expect: {rows: [1]}
versions: latest
