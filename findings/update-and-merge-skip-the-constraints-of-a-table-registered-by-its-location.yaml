title: '`UPDATE` and `MERGE` skip the constraints of a table registered by its location'
kind: wrong-write
rank: 560
shows: still
rules: [check.enforce]
spec: specs/writer_features/wf_check_constraints.yaml
command: dat test --writer --engine sail --only wf_check_constraints/v0_refuses_4
text: |
  Every row must satisfy every constraint. `SET low = 6` breaks the constraint `low <= high`, but Sail commits it. Sail
  does refuse such an `INSERT`, and it refuses all three operations on a table that was created through the same catalog.
engines:
  sail:
    version: 0.7.2
    project: Sail
    checks:
      writers:
        wf_check_constraints: [v0_refuses_4, v0_refuses_4.on_dat, v0_refuses_5,
          v0_refuses_5.on_dat, v0_refuses_6, v0_refuses_6.on_dat]
