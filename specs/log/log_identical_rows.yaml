# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: Files with the same rows, size and statistics are still different files.
covers: [file.key, replay.files]
# Catches a reader that drops duplicate rows, or identifies files by anything but their path.
schema:
  id: long
commits:
  - append: {files: [[7, 7], [7, 7]]}
  - append: [7, 7]
    expect: {rows: [7, 7, 7, 7, 7, 7], files: 3}
versions: latest
