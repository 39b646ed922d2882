# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A path that starts with a slash is absolute, though it has no scheme.
covers: [path.absolute]
# Catches a reader that knows an absolute path only by its scheme, and joins this one to the table's root.
schema: {id: long}
versions: latest
commits:
  - append: [1]
    write: {paths: rooted}
  - append: [2]
    expect: {rows: [1, 2]}
