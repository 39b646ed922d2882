# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A live data file that is missing or cut short is an error.
covers: [replay.files]
# Catches a reader that passes over a file that it cannot open and returns the other rows.
matrix:
  fault: # What becomes of the second data file.
    - {name: missing, edit: {remove: {data: 0, index: 1}}, codes: [7101]}
    - {name: empty, edit: {truncate: {data: 0, index: 1}, bytes: 0}, codes: [7102, 7103]}
    - {name: cut, edit: {truncate: {data: 0, index: 1}, bytes: 100}, codes: [7102, 7103]}
schema:
  id: long
commits:
  - append: {files: [[1], [2]]}
tamper: ["{{ fault.edit }}"]
invalid: FAILED_READ_FILE
diagnostics: "{{ fault.codes }}"
