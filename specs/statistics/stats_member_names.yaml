# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A reader keeps columns that are named like members of the statistics apart from those members.
covers: [stats.fields, stats.num-records]
# Catches a reader that searches the text for a key, flattens the members, or lower-cases names on one side only.
schema: {numRecords: int, minValues: struct<numRecords int>, tightBounds: boolean, MixedCase: int}
versions: latest
commits:
  - append:
      files: [[[0, [0], false, 5], [0, [7], false, null]], [[9, [9], true, 6]]]
    expect: {count: 3}
reads:
  - {name: count, where: numRecords = 0, expect: {count: 2}}
  - {name: nested, where: minValues.numRecords = 7, expect: {rows: [[0, [7], false, null]]}}
  - {name: capitals, where: MixedCase = 5, expect: {rows: [[0, [0], false, 5]]}}
