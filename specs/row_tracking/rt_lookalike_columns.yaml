# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: The hidden columns are the ones that the properties name, and a user's column of a likely name is plain data.
covers: [rt.column-names, rt.hidden, rt.read-id, rt.read-version]
# Catches a reader that finds the hidden columns by a prefix, or swaps the two properties.
schema: {row_id: long, _row-id-col-1: long}
properties:
  delta.enableRowTracking: true
  delta.rowTracking.materializedRowIdColumnName: kept_a
  delta.rowTracking.materializedRowCommitVersionColumnName: kept_b
versions: latest
commits:
  - append: [[70, 80], [71, 81], [72, 82]]
  - delete: row_id = 70
    expect: {rows: [[71, 81], [72, 82]]}
reads:
  - name: ids
    columns: [_row-id-col-1, _metadata.row_id, _metadata.row_commit_version]
    expect: {rows: [[81, 1, 0], [82, 2, 0]]}
