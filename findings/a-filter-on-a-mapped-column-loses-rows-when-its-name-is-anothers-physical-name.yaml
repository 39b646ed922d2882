title: A filter on a mapped column loses rows when its name is another's physical name
kind: wrong-answer
rank: 140
shows: still
rules: [cm.read-name]
spec: specs/column_mapping/cm_switched_on.yaml
command: dat test --engine clickhouse --only cm_switched_on/read_new_column
text: |
  In `name` mode, columns are found by physical name. The column `id` is renamed, and a new `id` is added. The filter
  `id IS NULL` should return the old row, which the unfiltered read shows with a null, but ClickHouse returns nothing. The
  table `cm_crossed_names_name` shows the same fault.
engines:
  clickhouse:
    version: 26.12.1.1
    project: ClickHouse
    checks:
      readers:
        cm_crossed_names_id: [read_large_b, read_no_c, read_small_a]
        cm_crossed_names_name: [read_large_b, read_no_c, read_small_a]
        cm_drop_and_add_again_id: [read_nulls]
        cm_drop_and_add_again_name: [read_nulls]
        cm_switched_on: [read_new_column]
