title: A vacuum deletes live files whose paths are encoded
kind: wrong-write
rank: 1745
shows: s3
rules: [path.uri]
spec: specs/paths/path_encoded_everywhere.yaml
command: dat test --live --engine trino --only path_encoded_everywhere_classic/sweep_vacuum
text: |
  A path in the log is a URI, so it must be decoded before it is compared with a file's name. Trino's `vacuum` deletes a
  live file that is older than the retention if its path has an escape, as in the partition `a b` or `50%`. It reports
  success, and the table can no longer be read. That needs no fault, and happens on tables that Trino wrote itself. A
  [public report](https://github.com/trinodb/trino/issues/24872) describes the same in release 459.
engines:
  trino:
    version: '434'
    project: Trino
    old: true
    checks:
      live:
        path_encoded_everywhere_checksum: [sweep_vacuum]
        path_encoded_everywhere_classic: [sweep_vacuum]
