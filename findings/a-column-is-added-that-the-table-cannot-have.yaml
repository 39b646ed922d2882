title: A column is added that the table cannot have
kind: wrong-write
rank: 420
shows: still
rules: [schema.field, data.missing-column]
spec: specs/writes/write_alter_the_rest.yaml
command: dat test --writer --engine delta-rs --only write_alter_the_rest/v0_refuses_2
text: |
  Older files lack a new column, so it must be nullable. delta-rs's `add_columns` commits a `NOT NULL` column to a table
  that has rows, and every read of it then fails with "Non-nullable column 'c' is missing from the physical schema". It
  also adds `_change_type` to a table that has a change feed, after which both the feed and an update fail.
engines:
  delta-rs:
    version: 1.8.0
    project: delta-rs
    checks:
      writers:
        write_alter_the_rest: [v0_refuses_2, v0_refuses_2.on_dat, v0_refuses_3,
          v0_refuses_3.on_dat, v1_refuses_1, v1_refuses_1.on_dat]
