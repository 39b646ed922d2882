# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: Fresh ids count physical positions, through deleted rows and skipped row groups.
covers: [rt.fresh-id, rt.read-id, rt.read-version, rt.carry, dv.index]
# Catches a reader that numbers rows after the vector or the filter, restarts in each batch or row group,
# or takes the commit version from the commit that added the file again.
schema: {n: int}
properties: {delta.enableRowTracking: true, delta.enableDeletionVectors: true}
write: {row_group_rows: 8500}
versions: latest
commits:
  - append: [-3, -2, -1]
  - append:
      generate: {count: 9000, columns: {n: i}}
  - delete: n IN (-2, 0, 8501)
    expect: {log: [{action: add, has: {baseRowId: 3, defaultRowCommitVersion: 1}}]}
reads:
  - name: scattered
    where: n < 2 OR n = 8200
    columns: [n, _metadata.row_id, _metadata.row_commit_version]
    expect: {rows: [[-3, 0, 0], [-1, 2, 0], [1, 4, 1], [8200, 8203, 1]]}
  - {name: second_group, where: n BETWEEN 8500 AND 8502, columns: [n, _metadata.row_id], expect: {rows: [[8500, 8503], [8502, 8505]]}}
