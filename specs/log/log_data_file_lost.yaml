# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A live data file that is missing or cut short is an error.
covers: [replay.files]
# Catches a reader that passes over a file that it cannot open and returns the other rows.
matrix:
  fault: [missing, empty, cut]
schema:
  id: long
commits:
  - append: {files: [[1], [2]]}
tamper:
  - {remove: {data: 0, index: 1}, when: "{{ fault == 'missing' }}"}
  - {truncate: {data: 0, index: 1}, bytes: "{{ 100 if fault == 'cut' else 0 }}", when: "{{ fault != 'missing' }}"}
invalid: FAILED_READ_FILE
diagnostics: "{{ [7101] if fault == 'missing' else [7102, 7103] }}"
