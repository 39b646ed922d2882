title: Travel by time does not see commits that a compaction covers
kind: disputed
rank: 1250
shows: still
rules: [compact.optional, ict.read]
spec: specs/compaction/compact_travel_by_time.yaml
command: dat test --engine sail --level should --only compact_travel_by_time/read_first
text: |
  A version dates from its commit, whether or not a compaction covers it. Sail should return version 0, but fails with "No
  version of the Delta table exists at or before timestamp".
engines:
  sail:
    version: 0.7.2
    project: Sail
    checks:
      readers:
        compact_travel_by_time: [read_first, read_first.count]
