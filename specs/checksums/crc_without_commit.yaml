# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A checksum file makes no version.
covers: [crc.name, log.versions]
# Catches a reader that takes the latest version from the highest number in the log's folder.
schema:
  id: long
commits:
  - append: [1]
    then: [{checksum: {all_files: true}}]
  - overwrite: [2]
    expect: {rows: [2]}
tamper:
  - {copy: {checksum: 0}, to: _delta_log/00000000000000000002.crc}
may_refuse: true # No writer may write it before its commit.
diagnostics: [5401]
versions: latest
