title: '`format.options` is dropped'
kind: wrong-answer
rank: 1550
shows: still
rules: [meta.format]
spec: specs/log/log_metadata_fields.yaml
command: dat test --engine deltalake --only log_metadata_fields/snapshot_v0 -v
text: |
  The format in a table's metadata has a map of options. deltalake returns an empty map where the log has `{k: v}`. The
  Python package 1.8.0, which is built on a newer kernel, passes.
engines:
  deltalake:
    version: 1.1.5
    project: delta-rs
    old: true
    checks:
      readers:
        log_metadata_fields: [snapshot_v0]
