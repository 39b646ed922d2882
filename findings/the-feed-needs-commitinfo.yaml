title: The feed needs `commitInfo`
kind: refusal
rank: 1720
shows: still
rules: [commitinfo.free-form]
spec: specs/change_feed/feed_without_commit_info.yaml
command: dat test --engine trino --only feed_without_commit_info/all_cdf
text: |
  The `commitInfo` action is optional. The feed has one insert, but Trino fails with "There should be exactly 1 commitInfo present in
  a metadata file".
engines:
  trino:
    version: '434'
    project: Trino
    old: true
    checks:
      readers:
        feed_without_commit_info: [all_cdf]
