title: A filter loses rows after a data column takes a partition column's name
kind: wrong-answer
rank: 1470
shows: still
rules: [cm.log-names]
spec: specs/column_mapping/cm_crossed_partitions.yaml
command: dat test --engine trino --only cm_crossed_partitions_commits/read_data
text: |
  The log keeps partition values by physical name, so a new display name must not affect them. The filter `p = 3` matches
  a row that the unfiltered read shows, but Trino returns nothing.
engines:
  trino:
    version: '434'
    project: Trino
    old: true
    checks:
      readers:
        cm_crossed_partitions_checkpoint: [read_data]
        cm_crossed_partitions_commits: [read_data]
