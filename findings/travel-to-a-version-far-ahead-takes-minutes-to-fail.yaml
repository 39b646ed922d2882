title: Travel to a version far ahead takes minutes to fail
kind: disputed
rank: 1290
shows: still
rules: [log.versions]
spec: specs/time_travel/travel_no_such_version.yaml
command: dat test --engine kernel-java --only travel_no_such_version/read_wraps_to_two
text: |
  Version 4,294,967,298 of a table with three versions should be refused. The kernel first lists the log once for every
  thousand versions below it, so dat's time limit ends the read. Version 40,000,000 took 14 s on a busy machine. The
  protocol sets no limit on time.
engines:
  kernel-java:
    version: 4.4.0
    project: Delta Kernel Java
    checks:
      readers:
        travel_no_such_version: [read_wraps_to_two]
