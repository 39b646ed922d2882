# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A float file's bounds stand for floats, also after the column has become a double.
covers: [widen.numeric, widen.read, stats.tight, quirk.stats-format]
# Catches a reader that fills a one-row file's column from its bounds, as Sail returned 3.4, or skips the file because
# the text "3.4" read as a double is below the value. The protocol gives bounds no text form, so those filters are `should`.
matrix:
  bounds:
    - {name: exact, level: must}
    - {name: shortest, level: should}
schema: {x: float}
properties: {delta.enableTypeWidening: true}
write: {float_stats: "{{ bounds.name }}"}
versions: latest
commits:
  - append: {files: [[3.4], [0.7]]}
  - alter: {change_type: {x: double}}
    expect: {rows: [3.4000000953674316, 0.699999988079071]}
reads:
  - {name: below_the_text, where: x < 0.7D, level: "{{ bounds.level }}", expect: {rows: [0.699999988079071]}}
  - {name: above_the_text, where: x > 3.4D, level: "{{ bounds.level }}", expect: {rows: [3.4000000953674316]}}
