# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: Without change files, a new vector should give as deletes only the rows that the old one did not hold.
covers: [cdc.fallback, text.cdf-fallback, dv.apply]
# Catches a reader that reports the whole file as deleted and inserted, or repeats earlier deletions.
# The protocol does not spell out the comparison of vectors, so the check is `should`.
matrix:
  storage: [file, inline]
schema: {id: int}
properties: {delta.enableChangeDataFeed: true, delta.enableDeletionVectors: true}
write: {vector_storage: "{{ storage }}", row_group_rows: 2}
versions: latest
commits:
  - append: [0, 1, 2, 3, 4]
  - delete: id = 3
  - delete: id IN (0, 4)
    expect: {log: [{action: cdc, count: 0}]}
reads:
  - name: deletes
    changes: {from: 1}
    expect: {rows: [[3, delete, 1, 2024-01-01T00:00:01Z], [0, delete, 2, 2024-01-01T00:00:02Z], [4, delete, 2, 2024-01-01T00:00:02Z]]}
