# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A table is refused if a commit up to the catalog's version cannot be found.
covers: [catalog.read, catalog.ratify, log.versions]
# Catches a reader that settles for the last version that it can build, and one that makes do with a rejected file.
matrix:
  lost:
    - {name: staged, version: 3, codes: [2102, 6504]}
    - {name: published, version: 1, codes: [2102]}
schema: {id: int}
features: [catalogManaged]
commits:
  - append: [1]
  - {append: [2], staged: false}
  - {append: [3], published: false}
  - {append: [4], rejected: [{append: [99]}]}
tamper:
  - remove: {commit: "{{ lost.version }}"}
invalid: DAT_RATIFIED_COMMIT_MISSING
diagnostics: "{{ lost.codes }}"
