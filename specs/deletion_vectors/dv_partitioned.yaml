# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A partitioned file's vector lies under the table's root, and applies even if no column comes from the file.
covers: [dv.relative, dv.apply, stats.num-records]
source: https://github.com/trinodb/trino/issues/21737
# Catches a reader that looks for the vector beside the data file, loses the row position among partition
# columns, or repeats partition values `numRecords` times.
matrix:
  kept:
    - {name: root, write: {paths: hive}}
    - {name: prefix, write: {vector_prefix: x7, paths: random_prefix}}
    - {name: inline, write: {vector_storage: inline}}
schema: {city: string, id: int}
partition_by: [city]
properties: {delta.enableDeletionVectors: true}
write: "{{ kept.write }}"
versions: latest
commits:
  - append: [[Oslo, 1], [Oslo, 2], [New York, 3], [New York, 4], [New York, 5], [null, 6], [null, 7], [Rome, 8]]
  - delete: id IN (1, 4, 7)
    expect:
      rows: [[Oslo, 2], [New York, 3], [New York, 5], [null, 6], [Rome, 8]]
reads:
  - {name: cities, columns: [city], expect: {rows: [Oslo, New York, New York, null, Rome]}}
  - {name: one_city, where: city = 'Oslo', expect: {rows: [[Oslo, 2]]}}
