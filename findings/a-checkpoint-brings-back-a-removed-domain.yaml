title: A checkpoint brings back a removed domain
kind: wrong-write
rank: 530
shows: still
rules: [ckpt.excluded]
spec: specs/checksums/crc_behind.yaml
command: dat test --writer --engine duckdb --only crc_behind_true/v1_checkpoint
text: |
  A checkpoint holds no removed domain. Version 1 removes the domain `gone`, but DuckDB's checkpoint of that version has
  it as a live one. The Java kernel's checkpoint keeps it too, but marked as removed.
engines:
  duckdb:
    version: 1.5.5
    project: DuckDB
    checks:
      writers:
        ckpt_domains_classic: [v1_checkpoint.on_dat]
        ckpt_domains_json: [v1_checkpoint.on_dat]
        ckpt_domains_parquet_sidecars: [v1_checkpoint.on_dat]
        ckpt_domains_parts: [v1_checkpoint.on_dat]
        crc_behind_true: [v1_checkpoint, v1_checkpoint.on_dat]
        write_domains_lacking: [v3_checkpoint, v3_checkpoint.on_dat]
        write_domains_listed: [v3_checkpoint, v3_checkpoint.on_dat]
  kernel-java:
    version: 4.4.0
    project: Delta Kernel Java
    checks:
      writers:
        ckpt_domains_classic: [v1_checkpoint.on_dat]
        ckpt_domains_json: [v1_checkpoint.on_dat]
        ckpt_domains_parquet_sidecars: [v1_checkpoint.on_dat]
        ckpt_domains_parts: [v1_checkpoint.on_dat]
        crc_behind_true: [v1_checkpoint, v1_checkpoint.on_dat]
        write_domains_lacking: [v3_checkpoint, v3_checkpoint.on_dat]
        write_domains_listed: [v3_checkpoint, v3_checkpoint.on_dat]
