title: The feed ignores the deletion vector of an added file
kind: wrong-answer
rank: 1530
shows: still
rules: [dv.apply]
spec: specs/change_feed/feed_file_with_vector.yaml
command: dat test --engine trino --only feed_file_with_vector/added_cdf
text: |
  The rows in a deletion vector are never returned. A restore adds a file in which one of 3 rows is deleted, so the feed
  has 2 inserts. Trino returns 3.
engines:
  trino:
    version: '434'
    project: Trino
    old: true
    checks:
      readers:
        feed_file_with_vector: [added_cdf]
