title: The feed does not decode an added file's path
kind: refusal
rank: 1710
shows: still
rules: [path.uri]
spec: specs/change_feed/feed_encoded_file_name.yaml
command: dat test --engine trino --only feed_encoded_file_name/all_cdf
text: |
  A path in the log is decoded once. Here a file's name starts with `a#b`. Trino reads the table, but its feed looks for
  `a%23b` and fails with "Error opening Hive split".
engines:
  trino:
    version: '434'
    project: Trino
    old: true
    checks:
      readers:
        feed_encoded_file_name: [all_cdf]
