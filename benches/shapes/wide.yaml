description: A thousand leaf columns, all with statistics, in a hundred files.
vars:
  leaves: 999
schema:
  id: long
  wide: "struct<{% for k in range(leaves) %}{{ ', ' if k else '' }}c{{ k }} long{% endfor %}>"
properties:
  delta.dataSkippingNumIndexedCols: -1
commits:
  - append:
      generate:
        count: 20000
        rows_per_file: 200
        columns:
          id: i
          wide: "named_struct({% for k in range(leaves) %}{{ ', ' if k else '' }}'c{{ k }}', i + {{ k }}{% endfor %})"
    expect: {count: 20000, all: wide.c998 = id + 998}
