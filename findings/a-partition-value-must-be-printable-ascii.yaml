title: A partition value must be printable ASCII
kind: refusal
rank: 1830
shows: s3
rules: [partition.string]
spec: specs/partitions/part_write_rewrite.yaml
command: dat test --writer --store s3 --engine trino --only part_write_rewrite_unicode/v0_append
text: |
  A string partition value may be any text. Trino refuses to write `é`, with "Hive partition keys can only contain
  printable ASCII characters".
engines:
  trino:
    version: '434'
    project: Trino
    old: true
    checks:
      writers_on_s3:
        part_write_rewrite_unicode: [v0_append]
