# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A checksum that is damaged or disagrees with the log gives the log's rows or an error.
covers: [crc.reader]
# Catches a reader that takes an unreadable checksum, or a count of no files, for an empty table.
matrix:
  fault: [empty, cut, counts]
schema:
  id: long
commits:
  - append: [1]
  - append: [2]
    then: [checksum]
    expect: {rows: [1, 2]}
tamper:
  - {truncate: {checksum: 1}, bytes: "{{ 40 if fault == 'cut' else 0 }}", when: "{{ fault != 'counts' }}"}
  - {edit: {checksum: 1}, set: {numFiles: 0, tableSizeBytes: 0}, when: "{{ fault == 'counts' }}"}
may_refuse: true # A reader that validates should report it.
diagnostics: "{{ [5402] if fault == 'counts' else [5401] }}"
versions: latest
