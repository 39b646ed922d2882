title: A `remove` spells its path differently, and deleted rows come back
kind: wrong-write
rank: 380
shows: still
rules: [path.uri, file.key]
spec: specs/partitions/part_write_rewrite.yaml
command: dat test --writer --engine sail --only part_write_rewrite_space/v4_delete.on_dat
text: |
  A path in the log is a URI. When Sail deletes a row from a file that another writer added as `p=a%20b/f.parquet`, its
  `remove` says `p=a b/f.parquet`. Sail matches the two, but delta-rs, DuckDB and ClickHouse do not, and read the old file
  beside the new one. After the row 1 is deleted from the rows 1 and 2, they return 1, 2 and 2.

  delta-rs keeps `%20`, but removes `s%3Ab.parquet` as `s:b.parquet`, which is a URI with the scheme `s`
  (`path_file_names_colon/v1_delete.on_dat`). It also turns `%2B` into `+`. In both cases it then returns 1, 2 and 2
  itself.
engines:
  sail:
    version: 0.7.2
    project: Sail
    checks:
      writers:
        crc_with_features: [v1_delete.on_dat]
        dv_partitioned_inline: [v1_delete.on_dat]
        dv_partitioned_root: [v1_delete.on_dat]
        op_escaped_partitions: [v1_delete.on_dat, v3_merge.on_dat, v4_overwrite.on_dat]
        pair_vectors_paths_escaped: [v1_delete.on_dat]
        part_write_rewrite_space: [v1_merge.on_dat, v2_merge.on_dat, v3_update.on_dat,
          v4_delete.on_dat]
        path_encoded_everywhere_checksum: [v2_delete.on_dat]
        path_encoded_everywhere_classic: [v2_delete.on_dat]
        path_encoded_everywhere_compaction: [v2_delete.on_dat]
        path_encoded_everywhere_sidecars: [v2_delete.on_dat]
        path_file_names_colon: [v1_delete.on_dat]
        path_file_names_space: [v1_delete.on_dat]
      live:
        crc_with_features: [sweep_delete]
        live_rival_whole_file: [live_delete, live_update]
        path_encoded_everywhere_checksum: [sweep_delete]
        path_encoded_everywhere_classic: [sweep_delete]
  delta-rs:
    version: 1.8.0
    project: delta-rs
    checks:
      writers:
        path_file_names_colon: [v1_delete.on_dat]
