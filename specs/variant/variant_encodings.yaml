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
      # A short string has at most 63 bytes, so these are the longest short one and the shortest long one.
      - [2, {json: "[\"{{ 'a' * 63 }}\", \"{{ 'b' * 64 }}\", \"é😀\", \"\"]"}]
      # The array [0, 1, ..., 299], and the object {"key0": 0, ..., "key299": 299, "": 0}.
      - [3, "{{ range(many) | list }}"]
      - [4, {json: "{ {% for n in range(many) %}\"key{{ n }}\": {{ n }}, {% endfor %}\"\": 0 }"}]
    expect: {count: 4, none: v IS NULL}
