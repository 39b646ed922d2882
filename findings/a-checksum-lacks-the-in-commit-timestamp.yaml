title: A checksum lacks the in-commit timestamp
kind: wrong-write
rank: 680
shows: still
rules: [crc.ict]
spec: specs/checksums/crc_with_features.yaml
command: dat test --writer --engine kernel-java --only crc_with_features/create
text: |
  A version checksum has `inCommitTimestampOpt` exactly when in-commit timestamps are on. The one that the kernel writes
  after a commit leaves it out.
engines:
  kernel-java:
    version: 4.4.0
    project: Delta Kernel Java
    checks:
      writers:
        all_features_at_once_id: [create]
        all_features_at_once_name: [create]
        all_features_one_by_one: [v7_alter, v7_alter.on_dat]
        crc_with_features: [create]
        feed_in_commit_only: [create, v0_append, v0_append.on_dat, v1_append,
          v1_append.on_dat]
        feed_in_commit_switched_off: [create, v0_append, v0_append.on_dat]
        feed_in_commit_timestamps: [v1_alter, v1_alter.on_dat, v2_append,
          v2_append.on_dat]
        feed_time_ranges_in_commit: [create, v0_append, v0_append.on_dat,
          v1_append, v1_append.on_dat, v2_append, v2_append.on_dat, v3_append,
          v3_append.on_dat]
        live_rival_clock: [create, v0_append, v0_append.on_dat]
        pair_history_id_timestamps: [create]
        pair_history_name_timestamps: [create]
        pair_history_vectors_timestamps: [create, v0_append, v0_append.on_dat]
        travel_after_cleanup_in_commit: [create, v0_append, v0_append.on_dat,
          v1_append, v1_append.on_dat, v2_append, v2_append.on_dat, v3_append,
          v3_append.on_dat, v4_append, v4_append.on_dat]
        travel_by_time_in_commit: [create, v0_append, v0_append.on_dat,
          v1_append, v1_append.on_dat, v2_append, v2_append.on_dat]
        travel_enabled_before_checkpoint: [v1_alter, v1_alter.on_dat, v2_append,
          v2_append.on_dat, v3_append, v3_append.on_dat]
        travel_enabled_midway: [v2_alter, v2_alter.on_dat, v3_append, v3_append.on_dat]
        travel_enabled_midway_clocks_agree: [v2_alter, v2_alter.on_dat,
          v3_append, v3_append.on_dat]
        travel_many_versions: [create, v0_append, v0_append.on_dat]
        write_clock_behind: [create, v0_append, v0_append.on_dat, v1_append,
          v1_append.on_dat]
