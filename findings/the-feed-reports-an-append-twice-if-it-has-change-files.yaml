title: The feed reports an append twice if it has change files
kind: wrong-answer
rank: 1520
shows: still
rules: [cdc.exclusive]
spec: specs/change_feed/feed_inserts_in_change_files.yaml
command: dat test --engine trino --only feed_inserts_in_change_files/all_cdf
text: |
  The changes of a version with `cdc` actions are read from those actions alone. The feed has 3 changes, but Trino returns
  4, with the first insert twice.
engines:
  trino:
    version: '434'
    project: Trino
    old: true
    checks:
      readers:
        feed_inserts_in_change_files: [all_cdf]
        feed_shared_file: [all_cdf]
      live:
        live_sweep_vectors: [sweep_cdf]
