title: An insert's list of columns is ignored
kind: wrong-write
rank: 350
shows: still
rules: [data.types, default.write]
spec: specs/writes/write_input_order.yaml
command: dat test --writer --engine duckdb --only write_input_order_none/v1_append
text: |
  An `INSERT` that names its columns, or says `BY NAME`, must put each value into the column of that name. DuckDB goes by
  position, so `INSERT INTO t (b, a) VALUES (20, 10)` stores 20 in `a`. If the two columns differ in width, it stores
  values that nobody wrote: the integers 3 and 1 became the longs 4294967299 and 0. An insert that leaves out a column
  fails with "INTERNAL Error: Attempted to access index 1 within vector of size 1" (`wf_defaults`).
engines:
  duckdb:
    version: 1.5.5
    project: DuckDB
    checks:
      writers:
        all_writer_rules: [v0_append, v0_append.on_dat, v0_refuses_1, v0_refuses_1.on_dat,
          v0_refuses_2, v0_refuses_2.on_dat, v0_refuses_3, v0_refuses_3.on_dat,
          v0_refuses_4, v0_refuses_4.on_dat]
        feed_identity: [v0_append, v0_append.on_dat, v1_append, v1_append.on_dat]
        generated_columns: [v1_append, v1_append.on_dat]
        live_rival_identity: [v0_append, v0_append.on_dat]
        wf_defaults: [v3_append, v3_append.on_dat]
        wf_generated_partition: [v0_append, v0_append.on_dat, v0_refuses_1,
          v0_refuses_1.on_dat, v0_refuses_2, v0_refuses_2.on_dat]
        wf_identity_down: [v0_append, v0_append.on_dat, v2_append, v2_append.on_dat]
        wf_identity_explicit: [v0_append, v0_append.on_dat]
        wf_identity_up: [v0_append, v0_append.on_dat, v2_append, v2_append.on_dat]
        write_input_missing_default: [v1_append, v1_append.on_dat, v2_append,
          v2_append.on_dat, v2_refuses_1, v2_refuses_1.on_dat]
        write_input_missing_no_default: [v1_append, v1_append.on_dat, v2_append,
          v2_append.on_dat, v2_refuses_1, v2_refuses_1.on_dat]
        write_input_order_none: [v1_append, v1_append.on_dat]
        write_merge_computed: [v0_append, v0_append.on_dat, v2_append, v2_append.on_dat,
          v2_refuses_3, v2_refuses_3.on_dat]
      live:
        live_rival_identity: [live_append_meets_append]
