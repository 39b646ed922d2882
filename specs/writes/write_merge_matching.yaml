# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: Two rows match if all of a merge's condition is true, whether or not a clause then takes them.
covers: [replay.files, dv.inline]
tags: [writer]
# Catches a writer that joins on the equality alone, gives the untaken matches of 2 to the clause for rows
# without one, or copies those two equal rows as one. The deleted 4 catches one that matches a row which an
# inline vector hides.
schema: k INT, n INT
properties: {delta.enableDeletionVectors: true}
write: {vector_storage: inline}
versions: latest
commits:
  - append: [[1, 10], [2, 20], [2, 20], [3, 30], [4, 40]]
  - delete: k = 4
  - alter: {set_properties: {delta.enableDeletionVectors: false}}
  - merge:
      columns: k INT, n INT
      rows: [[1, 11], [2, 21], [3, 29], [4, 41]]
      on: target.k = source.k AND source.n > target.n
      when_matched: [{where: target.n <> 20}]
      when_not_matched: ignore
      when_not_matched_by_source: [delete]
    expect: {rows: [[1, 11], [2, 20], [2, 20]]}
