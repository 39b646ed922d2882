title: A partition value in October 1582 moves by ten days
kind: wrong-answer
rank: 300
shows: still
rules: [partition.ntz]
spec: specs/partitions/part_far_times.yaml
command: dat test --engine kernel-java --only part_far_times_timestamp_ntz/read_latest
text: |
  A partition value of `1582-10-10 12:00:00` comes back as `1582-10-20 12:00:00`. The kernel parses `timestamp_ntz` and
  `date` values with `java.sql` classes, whose calendar lacks those days. The same date in a data file is read rightly
  (`pq_hybrid_untouched_date`).
engines:
  kernel-java:
    version: 4.4.0
    project: Delta Kernel Java
    checks:
      readers:
        part_far_times_timestamp_ntz: [read_latest]
        pq_hybrid_untouched_date: [read_latest]
        pq_hybrid_untouched_micros: [read_latest]
        pq_hybrid_untouched_ntz: [read_latest]
      writers:
        part_far_times_timestamp_ntz: [read_from_kernel-java]
        pq_hybrid_untouched_date: [read_from_kernel-java]
        pq_hybrid_untouched_micros: [read_from_kernel-java]
        pq_hybrid_untouched_ntz: [read_from_kernel-java]
