# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A reader returns a file's own values, even where its statistics make every column look constant.
covers: [stats.truncation, stats.tight]
# Catches a reader that answers from equal bounds: they lack the microseconds, the string's tail and the nulls.
schema: {t: timestamp, n: timestamp_ntz, s: string, f: float, d: "decimal(38,10)", v: int}
write: {string_stats: prefix, float_stats: shortest}
versions: latest
commits:
  - append:
      files:
        - - &one [2024-01-01 00:00:00.123456, 2024-01-01 00:00:00.654321, abcdefghijklmnopqrstuvwxyz0123456789, 3.4, 1234567890123456789012345678.0123456789, 7]
        - [{v: 7}, {v: null}]
    expect: {files: 2, rows: [*one, {v: 7}, {v: null}]}
diagnostics: [8106]
