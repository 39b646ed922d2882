# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A table that lists column mapping only for writers is read by its physical names, or is refused.
covers: [quirk.cm-reader-list, cm.read-name]
# Delta 3.1.0 wrote such tables. Catches a reader that finds no column under its display name, and returns
# nulls.
level: may # By the protocol's text, the mode counts only if the feature is listed for readers.
may_refuse: true
schema: {id: int}
protocol: {reader: 3, writer: 7}
properties: {delta.columnMapping.mode: name}
versions: latest
commits:
  - append: [1, 2]
    expect: {rows: [1, 2]}
tamper:
  - {edit: {commit: 0}, action: protocol, set: {readerFeatures: []}}
diagnostics: []
