title: Row tracking is added without `domainMetadata`
kind: wrong-write
rank: 590
shows: still
rules: [rt.feature]
spec: specs/row_tracking/rt_not_enabled.yaml
command: dat test --writer --engine delta-rs --only rt_not_enabled/create
text: |
  Row tracking needs the feature `domainMetadata`, so both must be in `writerFeatures`. After `add_feature(RowTracking)`,
  delta-rs lists `rowTracking` alone.
engines:
  delta-rs:
    version: 1.8.0
    project: delta-rs
    checks:
      writers:
        rt_not_enabled: [create]
