title: A null is appended to an array or a map that holds none
kind: wrong-write
rank: 750
shows: still
rules: [schema.array, schema.map]
spec: specs/writes/write_input_unfit.yaml
command: dat test --writer --engine spark --only write_input_unfit/v0_refuses_2
text: |
  An array with `containsNull: false` has no null element, and a map with `valueContainsNull: false` has no null value. Spark's
  dataframe writer appends both and keeps the schema, so the table has rows that its schema forbids. `INSERT INTO` refuses them.
engines:
  spark:
    version: 4.2.0 with Delta 4.4.0
    project: Delta Spark
    checks:
      writers:
        write_input_unfit: [v0_refuses_2, v0_refuses_2.on_dat, v0_refuses_3,
          v0_refuses_3.on_dat]
