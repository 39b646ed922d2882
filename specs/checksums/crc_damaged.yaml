# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A checksum that is damaged or disagrees with the log gives the log's rows or an error.
covers: [crc.reader]
# Catches a reader that takes an unreadable checksum, or a count of no files, for an empty table.
matrix:
  fault:
    - {name: empty, edit: {truncate: {checksum: 1}, bytes: 0}, codes: [5401]}
    - {name: cut, edit: {truncate: {checksum: 1}, bytes: 40}, codes: [5401]}
    - {name: counts, edit: {edit: {checksum: 1}, set: {numFiles: 0, tableSizeBytes: 0}}, codes: [5402]}
schema:
  id: long
commits:
  - append: [1]
  - append: [2]
    then: [checksum]
    expect: {rows: [1, 2]}
tamper: ["{{ fault.edit }}"]
may_refuse: true # A reader that validates should report it.
diagnostics: "{{ fault.codes }}"
versions: latest
