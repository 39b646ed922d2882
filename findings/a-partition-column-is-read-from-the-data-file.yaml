title: A partition column is read from the data file
kind: wrong-answer
rank: 210
shows: still
rules: [data.partition-from-log]
spec: specs/partitions/part_file_disagrees.yaml
command: dat test --engine daft --only part_file_disagrees/read_latest
text: |
  A partition column's value comes from the `add` action. In this table the log says 20 and the data file says 10. Daft
  returns 10.
engines:
  daft:
    version: 0.7.26
    project: Daft
    checks:
      readers:
        part_file_disagrees: [read_latest]
