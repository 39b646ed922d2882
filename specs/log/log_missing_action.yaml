# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A table without a `protocol` or without a `metaData` cannot be read.
covers: [log.first-commit, replay.latest-wins, text.broken-tables]
# Catches a reader that assumes the lowest protocol, or takes the schema from the data files.
matrix:
  action:
    # Without a protocol the rows could still be right, and no rule tells a reader to refuse.
    - {name: protocol, level: should, codes: [2302]}
    # Without a schema no rows are right.
    - {name: metaData, level: must, codes: [2303]}
schema:
  id: long
commits:
  - append: [1]
tamper:
  - {edit: {commit: 0}, action: "{{ action.name }}"}
invalid: DELTA_STATE_RECOVER_ERROR
level: "{{ action.level }}"
diagnostics: "{{ action.codes }}"
