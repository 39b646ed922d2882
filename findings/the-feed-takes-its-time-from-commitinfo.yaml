title: The feed takes its time from `commitInfo`
kind: disputed
rank: 1160
shows: still
rules: [cdc.extra-columns]
spec: specs/change_feed/feed_time_of_the_file.yaml
command: dat test --engine delta-rs --only feed_time_of_the_file/no_commit_info_cdf
text: |
  A change's `_commit_timestamp` is the in-commit timestamp, or else the time of the commit file. Here that is on
  `2024-01-01`. delta-rs gives `1970-01-01` for a commit without `commitInfo`, and otherwise whatever the `timestamp` of
  that action says. The protocol says only that a reader "should" return that column.
engines:
  delta-rs:
    version: 1.8.0
    project: delta-rs
    checks:
      readers:
        feed_time_of_the_file: [no_commit_info_cdf, other_time_cdf]
