title: Travel by time looks for a commit that was cleaned away
kind: disputed
rank: 1260
shows: still
rules: [ict.read, ckpt.choose]
spec: specs/time_travel/travel_time_of_oldest_checkpoint.yaml
command: dat test --engine sail --level should --only travel_time_of_oldest_checkpoint/read_at_it
text: |
  A version with a checkpoint needs no earlier commit. This log starts at version 2, and the read asks for that version's
  time. Sail should return 3 rows, but fails with "00000000000000000001.json not found".
engines:
  sail:
    version: 0.7.2
    project: Sail
    checks:
      readers:
        travel_time_of_oldest_checkpoint: [read_at_it, read_at_it.count]
