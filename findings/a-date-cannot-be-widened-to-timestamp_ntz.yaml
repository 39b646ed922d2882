title: A date cannot be widened to `timestamp_ntz`
kind: refusal
rank: 1010
shows: still
rules: [widen.date, ntz.feature]
spec: specs/type_widening/widen_date.yaml
command: dat test --writer --engine sail --only widen_date/v1_alter
text: |
  That change brings the feature `timestampNtz` with it. Sail claims both that feature and type widening, but fails with
  "Table features must be specified, please specify: TimestampWithoutTimezone".
engines:
  sail:
    version: 0.7.2
    project: Sail
    checks:
      writers:
        widen_after_checkpoint: [v1_alter]
        widen_date: [v1_alter, v1_alter.on_dat]
        widen_partition_date: [v1_alter, v1_alter.on_dat]
