title: Time travel to a version before the last checkpoint fails
kind: refusal
rank: 810
shows: still
rules: [ckpt.choose]
spec: specs/checkpoints/ckpt_choose_for_version.yaml
command: dat test --engine sail --only ckpt_choose_for_version_classic/read_just_before
text: |
  A reader starts from a checkpoint at or before the version that it wants. This log has checkpoints at versions 1 and 4,
  and commits from version 1 on. Asked for version 3, Sail fails with "Missing commit file: expected version 0, found 2".
  It happens with a whole log too (`travel_well_before_checkpoint`), but not once `_last_checkpoint` is deleted.
engines:
  sail:
    version: 0.7.2
    project: Sail
    checks:
      readers:
        ckpt_choose_for_version_classic: [read_just_before, read_just_before.count]
        ckpt_choose_for_version_json_sidecars: [read_just_before, read_just_before.count]
        ckpt_choose_for_version_parts: [read_just_before, read_just_before.count]
        travel_well_before_checkpoint: [read_just_before, read_just_before.count]
      live:
        live_read_race_checkpoint: [live_version_meets_cleanup]
        live_read_race_vectors: [live_version_meets_cleanup]
    advisory:
      live:
        live_read_race_checkpoint: [live_time_meets_cleanup]
        live_read_race_vectors: [live_time_meets_cleanup]
