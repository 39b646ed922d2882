title: A compaction right after a checkpoint loses its rows
kind: wrong-answer
rank: 40
shows: still
rules: [compact.optional]
spec: specs/compaction/compact_right_after_checkpoint.yaml
command: dat test --engine sail --only compact_right_after_checkpoint/read_latest
text: |
  A log compaction file stands for the commits that it covers. The table has a checkpoint at version 0, a compaction of
  versions 1 to 2, and commit 3. Sail should return the rows 0, 1, 2 and 3, but returns only 0 and 3. Its answer is right
  once the compaction file is deleted. As a writer, it leaves those files out of the checksum of its next commit.
engines:
  sail:
    version: 0.7.2
    project: Sail
    checks:
      readers:
        compact_right_after_checkpoint: [read_latest, read_latest.count]
      writers:
        compact_right_after_checkpoint: [v3_append.on_dat]
