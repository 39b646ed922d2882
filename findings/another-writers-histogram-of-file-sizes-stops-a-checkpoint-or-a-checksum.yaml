title: Another writer's histogram of file sizes stops a checkpoint or a checksum
kind: refusal
rank: 1130
shows: still
rules: [crc.size-histogram]
spec: specs/time_travel/travel_other_log_files.yaml
command: dat test --writer --engine spark --only travel_other_log_files/v0_checkpoint.on_dat
text: |
  A version checksum's `fileSizeHistogram` may have any bins that ascend from 0. Where they are not Spark's own, Spark takes the
  log for corrupt, and fails the checkpoint of that version with `DELTA_TXN_LOG_FAILED_INTEGRITY`. The Java kernel cannot write the
  next checksum, and says "Cannot add histograms with different bin boundaries" (`crc_every_version_true`).
engines:
  spark:
    version: 4.2.0 with Delta 4.4.0
    project: Delta Spark
    checks:
      writers:
        travel_other_log_files: [v0_checkpoint.on_dat]
  kernel-java:
    version: 4.4.0
    project: Delta Kernel Java
    checks:
      writers:
        crc_every_version_false: [v2_checksum, v2_checksum.on_dat]
        crc_every_version_true: [v2_checksum, v2_checksum.on_dat]
        travel_other_log_files: [v1_checksum.on_dat]
