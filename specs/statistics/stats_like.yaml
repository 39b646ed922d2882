# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A reader skips on LIKE only by the pattern's fixed prefix.
covers: [stats.tight]
# Catches a reader that treats the prefix as a whole value, or a wildcard as a character.
schema: {s: string}
versions: latest
commits:
  - append:
      files: [[abc, abz], [aa, ac], [ab😀], [xbc]]
    expect: {files: 4}
reads:
  - {name: prefix, where: s LIKE 'ab%', expect: {rows: [abc, abz, ab😀]}}
  - {name: suffix, where: s LIKE '%bc', expect: {rows: [abc, xbc]}}
  - {name: one, where: s LIKE '_bc%', expect: {rows: [abc, xbc]}}
  - {name: negated, where: s NOT LIKE 'a%c', expect: {rows: [abz, aa, ab😀, xbc]}}
