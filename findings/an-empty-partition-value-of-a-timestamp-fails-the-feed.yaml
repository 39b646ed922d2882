title: An empty partition value of a timestamp fails the feed
kind: refusal
rank: 830
shows: still
rules: [partition.null-empty]
spec: specs/change_feed/feed_typed_partitions.yaml
command: dat test --engine delta-rs --only feed_typed_partitions/all_cdf
text: |
  As a partition value, the empty string means null for every type. When delta-rs meets one in the change feed, it fails
  with "expected Timestamp(µs, "UTC") but found Null".
engines:
  delta-rs:
    version: 1.8.0
    project: delta-rs
    checks:
      readers:
        feed_typed_partitions: [all_cdf]
        part_feed_types: [all_cdf]
