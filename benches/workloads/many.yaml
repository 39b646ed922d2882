description: Two hundred small partitioned tables, with the expected rows of every version.
matrix:
  hundred: [0, 1]
  ten: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9]
  unit: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9]
vars:
  columns:
    id: i
    region: "'r' || (i % 3)"
    name: "'name-' || i"
    amount: i * 0.25D + {{ hundred * 100 + ten * 10 + unit }}
schema: {id: long, region: string, name: string, amount: double}
partition_by: [region]
commits:
  - append: {generate: {count: 30, start: 0, columns: "{{ columns }}"}}
  - append: {generate: {count: 30, start: 30, columns: "{{ columns }}"}}
  - delete: id % 10 = 0 AND id < 30
  - update: {set: {amount: amount + 1}, where: region = 'r1' AND id >= 50}
  - append: {generate: {count: 30, start: 60, columns: "{{ columns }}"}}
    expect: {count: 87}
