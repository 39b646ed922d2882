title: A filter fails on the statistics of a widened date
kind: refusal
rank: 1090
shows: still
rules: [widen.date]
spec: specs/type_widening/widen_date.yaml
command: dat test --engine kernel-java --only widen_date/read_midnight
text: |
  After a `date` is widened to `timestamp_ntz`, older files still have dates as their bounds. A filter on the column fails
  with "Text '0001-01-01' could not be parsed". The unfiltered read is right.
engines:
  kernel-java:
    version: 4.4.0
    project: Delta Kernel Java
    checks:
      readers:
        widen_date: [read_midnight, read_morning]
