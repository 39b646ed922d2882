title: Deletion vectors need JSON statistics
kind: refusal
rank: 890
shows: still
rules: [ckpt.stats-struct]
spec: specs/checkpoints/ckpt_vectors_struct_stats.yaml
command: dat test --engine polars --only ckpt_vectors_struct_stats_classic/read_latest
text: |
  A checkpoint may hold only typed statistics. Polars then fails with "Missing numRecords for file with deletion vector",
  although `stats_parsed` has that number. The error is that of delta-rs, which Polars asks for the vectors.
engines:
  polars:
    version: 2.2.0
    project: delta-rs
    checks:
      readers:
        ckpt_vectors_struct_stats_classic: [read_latest, read_latest.count,
          read_not_null]
        stats_wide_bounds_tight_parsed: [read_from, read_latest, read_latest.count,
          read_missing, read_present]
        stats_wide_bounds_wide_parsed: [read_from, read_latest, read_latest.count,
          read_missing, read_present]
        variant_with_features_none: [read_latest, read_latest.count]
