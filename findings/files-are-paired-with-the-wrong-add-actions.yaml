title: Files are paired with the wrong `add` actions
kind: wrong-answer
rank: 50
shows: still
rules: [ckpt.multi.name, stats.fields]
spec: specs/checkpoints/ckpt_parts_bounds_stay_with_files.yaml
command: dat test --engine polars --only ckpt_parts_bounds_stay_with_files/read_one
text: |
  Statistics describe the file of their own `add`. Polars gets the paths and the actions from two calls to delta-rs, and
  pairs them by position. After a checkpoint in three parts the two orders differ at random: the filter `id = 1` matches
  one row, but Polars returned none in 38 of 60 reads. In a partitioned table it notices, and fails with "delta add
  actions are not in file_uris() order". With absolute paths it always fails so (`path_absolute_plain_commits`).
engines:
  polars:
    version: 2.2.0
    project: Polars
    checks:
      readers:
        ckpt_partition_parsed_parts: [read_latest, read_latest.count, read_nulls,
          read_number, read_time]
        ckpt_partition_types_parts: [read_latest, read_latest.count, read_pruned]
        ckpt_parts_bounds_stay_with_files: [read_one]
        pair_vectors_paths_absolute: [read_latest, read_latest.count]
        path_absolute_encoded_checkpoint: [read_latest, read_latest.count]
        path_absolute_encoded_commits: [read_latest, read_latest.count]
        path_absolute_plain_checkpoint: [read_latest, read_latest.count]
        path_absolute_plain_commits: [read_latest, read_latest.count]
        stats_log_files_parts: [read_bounds, read_floored, read_latest,
          read_latest.count, read_null_partition, read_partition]
      writers:
        stats_log_files_parts: [read_from_polars]
