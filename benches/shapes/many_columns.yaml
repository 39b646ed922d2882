description: Ten thousand columns and ten rows, for the memory that a column takes.
vars:
  columns: 10000
schema: "id LONG{% for k in range(columns) %}, c{{ k }} LONG{% endfor %}"
commits:
  - append: {generate: {count: 10, columns: {id: i}}}
