title: A `remove` without partition values gives nulls in the feed
kind: wrong-answer
rank: 240
shows: still
rules: [cdc.fallback]
spec: specs/change_feed/feed_minimal_removes.yaml
command: dat test --engine clickhouse --engine deltalake --only feed_minimal_removes/the_delete_cdf -v
text: |
  In the change feed, the rows of a removed file are deletes. If the `remove` has no partition values, a reader should
  still give `part = x`, or else refuse. Both engines give null.
engines:
  clickhouse:
    version: 26.12.1.1
    project: delta-kernel-rs
    checks:
      readers:
        feed_minimal_removes: [the_delete_cdf]
  deltalake:
    version: 1.1.5
    project: delta-kernel-rs
    checks:
      readers:
        feed_minimal_removes: [the_delete_cdf]
