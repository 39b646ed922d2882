# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A reader allows for string bounds that are cut to a prefix.
covers: [stats.truncation, text.string-maximum]
# Catches a reader that takes a cut maximum as the real one (`prefix`, which only a footnote allows), cannot compare
# with Spark's last character U+10FFFF (`padded`), or takes equal cut bounds for a constant column.
matrix:
  cut:
    - {name: padded, codes: []}
    - {name: prefix, codes: [8106]}
    - {name: whole, codes: []}
vars:
  stem: abcdefghijklmnopqrstuvwxyz012345 # The 32 characters that a cut bound keeps.
schema: {id: int, s: string}
write: {string_stats: "{{ cut.name }}"}
versions: latest
commits:
  - append:
      files: [[[1, "{{ stem }}-first"], [2, "{{ stem }}😀last"]], [[3, a]]]
    expect: {files: 2}
reads:
  - {name: at_min, where: "s = '{{ stem }}-first'", expect: {count: 1, all: id = 1}}
  - {name: at_max, where: "s = '{{ stem }}😀last'", expect: {count: 1, all: id = 2}}
  - {name: above_stem, where: "s > '{{ stem }}'", expect: {count: 2, all: id < 3}}
  - {name: not_stem, where: "s <> '{{ stem }}'", expect: {count: 3}}
  - {name: stem, where: "s = '{{ stem }}'", expect: {count: 0}}
diagnostics: "{{ cut.codes }}"
