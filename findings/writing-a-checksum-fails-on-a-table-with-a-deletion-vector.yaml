title: Writing a checksum fails on a table with a deletion vector
kind: refusal
rank: 1080
shows: still
rules: [crc.optional]
spec: specs/combinations/pair_vectors_added_column.yaml
command: dat test --writer --engine kernel-java --only pair_vectors_added_column_none/v3_append
text: |
  After an append to a table in which one file has a deletion vector, the kernel's own post-commit hook fails with a bare
  `IllegalArgumentException` as it writes the list of files. The commit itself stands.
engines:
  kernel-java:
    version: 4.4.0
    project: Delta Kernel Java
    checks:
      writers:
        pair_vectors_added_column_none: [v3_append, v3_append.on_dat]
        write_checksum_vectors: [v2_checksum, v2_checksum.on_dat, v3_checksum.on_dat]
