description: The log has partition values under their physical names.
covers: [cm.log-names]
schema: {id: long, city: string}
partition_by: [city]
properties: {delta.columnMapping.mode: name}
commits:
  - append: [[1, <b>Oslo</b>], [2, Lima]]
