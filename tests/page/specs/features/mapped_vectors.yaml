description: A table with mapped partitions has a deletion vector too.
covers: [cm.log-names]
schema: {id: long, city: string}
partition_by: [city]
properties: {delta.columnMapping.mode: name, delta.enableDeletionVectors: true}
commits:
  - append: [[1, Oslo], [2, Oslo], [3, Lima]]
  - delete: id = 1
