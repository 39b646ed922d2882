title: The feed is refused when only a column's metadata changes
kind: refusal
rank: 1040
shows: still
rules: [cdc.fallback, identity.mark]
spec: specs/change_feed/feed_identity.yaml
command: dat test --engine deltalake --engine clickhouse --only feed_identity/across_cdf -v
text: |
  An insert moves an identity column's high water mark, which is kept in the schema, but the columns stay the same. The
  feed has 2 inserts, but both engines fail with "Start and end version schemas are different". A new comment or default
  does the same (`feed_column_metadata_comment`).
engines:
  deltalake:
    version: 1.1.5
    project: delta-kernel-rs
    checks:
      readers:
        feed_column_metadata_comment: [across_cdf]
        feed_column_metadata_default: [across_cdf]
        feed_identity: [across_cdf]
  clickhouse:
    version: 26.12.1.1
    project: delta-kernel-rs
    checks:
      readers:
        feed_column_metadata_comment: [across_cdf]
        feed_column_metadata_default: [across_cdf]
        feed_identity: [across_cdf]
