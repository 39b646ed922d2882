description: Ten thousand files, each with a deletion vector that three deletes have grown.
schema: {id: long, name: string}
properties:
  delta.enableDeletionVectors: true
versions: latest
commits:
  - append: {generate: {count: 1000000, rows_per_file: 100, columns: {id: i, name: "'name-' || i"}}}
  - delete: id % 10 = 0
  - delete: id % 10 = 3
  - delete: id % 100 BETWEEN 90 AND 99
    expect: {count: 720000, files: 10000}
