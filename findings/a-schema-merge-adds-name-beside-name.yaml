title: A schema merge adds `NAME` beside `name`
kind: wrong-write
rank: 490
shows: still
rules: [schema.unique-names]
spec: specs/writes/write_schema_letter_case.yaml
command: dat test --writer --engine sail --only write_schema_letter_case/v1_append
text: |
  Column names must be unique whatever their letter case. Given rows with `NAME` for a table with `name`, a writer may
  match the two or refuse. Sail commits a schema that has both.
engines:
  sail:
    version: 0.7.2
    project: Sail
    checks:
      writers:
        write_schema_letter_case: [v1_append, v1_append.on_dat]
