# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A reader decodes each width of a variant's numbers, strings, offsets and counts.
covers: [variant.parquet, variant.expose]
# Catches a reader that knows only one-byte offsets, counts and key ids, or only strings below 64 bytes.
vars: {many: 300}
schema: {id: int, v: variant}
versions: latest
commits:
  - append:
      - [1, [127, -128, 128, -32769, 2147483648, -9223372036854775808, 1.5]]
      - [2, {json: "[\"{{ 'a' * 63 }}\", \"{{ 'b' * 64 }}\", \"é😀\", \"\"]"}]
      - [3, "{{ range(many) | list }}"]
      - [4, {json: "{ {% for n in range(many) %}\"key{{ n }}\": {{ n }}, {% endfor %}\"\": 0 }"}]
    expect: {count: 4, none: v IS NULL}
