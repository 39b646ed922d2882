title: Absolute paths of data files fail
kind: refusal
rank: 840
shows: still
rules: [path.absolute]
spec: specs/paths/path_absolute.yaml
command: dat test --engine sail --engine trino --engine duckdb --engine daft --only path_absolute_plain_commits/read_latest
text: |
  The path of a data file may be an absolute URI. For `file:///...`, Sail says "contained empty path segment" and Trino
  says "newPathElement starts with a slash". Both also fail on a path without a scheme (`path_rooted`). DuckDB and Daft
  put the table's folder in front of the URI, and Polars puts it in front of a path that starts with a slash
  (`path_rooted`). delta-rs fails as Sail does, but only in the feed (`feed_paths_absolute`).
engines:
  sail:
    version: 0.7.2
    project: Sail
    checks:
      readers:
        pair_vectors_paths_absolute: [read_latest]
        path_absolute_encoded_checkpoint: [read_latest]
        path_absolute_encoded_commits: [read_latest]
        path_absolute_plain_checkpoint: [read_latest]
        path_absolute_plain_commits: [read_latest]
        path_rooted: [read_latest]
        write_vacuum_absolute: [read_latest]
      writers:
        pair_vectors_paths_absolute: [v1_delete.on_dat]
        path_absolute_encoded_checkpoint: [v2_delete.on_dat]
        path_absolute_encoded_commits: [v2_delete.on_dat]
        path_absolute_plain_checkpoint: [v2_delete.on_dat]
        path_absolute_plain_commits: [v2_delete.on_dat]
  trino:
    version: '434'
    project: Trino
    old: true
    checks:
      readers:
        pair_vectors_paths_absolute: [read_latest, read_latest.count]
        path_absolute_encoded_checkpoint: [read_latest, read_latest.count]
        path_absolute_encoded_commits: [read_latest, read_latest.count]
        path_absolute_plain_checkpoint: [read_latest, read_latest.count]
        path_absolute_plain_commits: [read_latest, read_latest.count]
        path_rooted: [read_latest, read_latest.count]
        write_vacuum_absolute: [read_latest, read_latest.count]
  delta-rs:
    version: 1.8.0
    project: delta-rs
    checks:
      readers:
        feed_paths_absolute: [all_cdf]
  duckdb:
    version: 1.5.5
    project: DuckDB
    checks:
      readers:
        pair_vectors_paths_absolute: [read_latest, read_latest.count]
        path_absolute_encoded_checkpoint: [read_latest, read_latest.count]
        path_absolute_encoded_commits: [read_latest, read_latest.count]
        path_absolute_plain_checkpoint: [read_latest, read_latest.count]
        path_absolute_plain_commits: [read_latest, read_latest.count]
        write_vacuum_absolute: [read_latest, read_latest.count]
      writers:
        path_absolute_encoded_checkpoint: [read_from_duckdb]
        path_absolute_encoded_commits: [read_from_duckdb]
        path_absolute_plain_checkpoint: [read_from_duckdb]
        path_absolute_plain_commits: [read_from_duckdb]
  polars:
    version: 2.2.0
    project: Polars
    checks:
      readers:
        path_rooted: [read_latest, read_latest.count]
        write_vacuum_absolute: [read_latest, read_latest.count]
  daft:
    version: 0.7.26
    project: Daft
    checks:
      readers:
        path_absolute_encoded_checkpoint: [read_latest, read_latest.count]
        path_absolute_encoded_commits: [read_latest, read_latest.count]
        path_absolute_plain_checkpoint: [read_latest, read_latest.count]
        path_absolute_plain_commits: [read_latest, read_latest.count]
        write_vacuum_absolute: [read_latest, read_latest.count]
