title: In `id` mode a file without ids is read by name
kind: wrong-answer
rank: 130
shows: still
rules: [cm.read-id]
spec: specs/column_mapping/cm_id_file_without_ids.yaml
command: dat test --engine deltalake --engine delta-rs --engine duckdb --only cm_id_file_without_ids/read_latest -v
text: |
  In `id` mode, a file that has no field ids must be refused or read as nulls. These engines find its columns by name, and
  return the values 1 and 2. DuckDB does so because it [always reads by name](#id-mode-reads-by-name).
engines:
  deltalake:
    version: 1.1.5
    project: delta-kernel-rs
    checks:
      readers:
        cm_id_file_without_ids: [read_latest]
  delta-rs:
    version: 1.8.0
    project: delta-rs
    checks:
      readers:
        cm_id_file_without_ids: [read_latest]
  duckdb:
    version: 1.5.5
    project: none
    checks:
      readers:
        cm_id_file_without_ids: [read_latest]
