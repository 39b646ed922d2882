title: The limit of a nested `varchar` is not enforced
kind: disputed
rank: 1340
shows: still
rules: [char.length]
spec: specs/writer_features/wf_char_limits.yaml
command: dat test --writer --engine delta-rs --level may --only wf_char_limits
text: |
  delta-rs refuses a string that is too long for a `char(2)` column, but accepts `yz` in an `array<varchar(1)>`. Spark
  refuses both. The protocol has no such rule.
engines:
  delta-rs:
    version: 1.8.0
    project: delta-rs
    advisory:
      writers:
        wf_char_limits: [v0_refuses_3, v0_refuses_3.on_dat]
