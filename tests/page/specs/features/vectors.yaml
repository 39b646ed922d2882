description: A deletion vector hides a row.
schema: {id: long, city: string}
properties: {delta.enableDeletionVectors: true}
commits:
  - append: [[1, Oslo], [2, Lima]]
  - delete: id = 1
