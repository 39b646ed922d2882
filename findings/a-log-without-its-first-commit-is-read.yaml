title: A log without its first commit is read
kind: wrong-answer
rank: 1540
shows: still
rules: [log.versions]
spec: specs/log/log_no_start.yaml
command: dat test --engine clickhouse --engine deltalake --engine duckdb --engine daft --only log_no_start/read_latest -v
text: |
  A snapshot needs every commit since a checkpoint. This log has neither a checkpoint nor commit 0, so it must be refused.
  These engines read it, and return 1 of the 2 rows. Version 0.32 of the kernel passes.
engines:
  clickhouse:
    version: 26.12.1.1
    project: delta-kernel-rs
    old: true
    checks:
      readers:
        log_no_start: [read_latest]
  deltalake:
    version: 1.1.5
    project: delta-kernel-rs
    old: true
    checks:
      readers:
        log_no_start: [read_latest]
  duckdb:
    version: 1.5.5
    project: delta-kernel-rs
    old: true
    checks:
      readers:
        log_no_start: [read_latest]
  daft:
    version: 0.7.26
    project: delta-kernel-rs
    old: true
    checks:
      readers:
        log_no_start: [read_latest]
