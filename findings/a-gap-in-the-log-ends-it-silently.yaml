title: A gap in the log ends it silently
kind: wrong-answer
rank: 1510
shows: still
rules: [log.versions]
spec: specs/log/log_gap.yaml
command: dat test --engine trino --only log_gap/read_latest
text: |
  Versions are consecutive. This log has commits 0 and 2 but has lost commit 1, so it must be refused. Trino takes version
  0 for the latest, and returns a row that was deleted.
engines:
  trino:
    version: '434'
    project: Trino
    old: true
    checks:
      readers:
        ckpt_cleanup_interrupted_1: [read_latest, read_latest.count]
        ckpt_gap_after: [read_latest]
        log_gap: [read_latest]
