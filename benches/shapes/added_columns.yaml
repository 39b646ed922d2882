description: A thousand commits that each add a column and a row. The log grows with the square of their number.
vars:
  rounds: 1000
matrix:
  mapping: [none, name]
schema: {id: long}
properties:
  delta.columnMapping.mode: "{{ mapping }}"
  delta.constraints.positive: id >= 0
commits:
  - repeat:
      times: "{{ rounds }}"
      commits:
        - evolve: {add_columns: "c{{ n }} INT"}
          append: [{id: "{{ n }}"}]
