title: An unknown action is an error
kind: refusal
rank: 870
shows: still
rules: [log.unknown]
spec: specs/log/log_unknown_actions.yaml
command: dat test --engine sail --only log_unknown_actions/read_latest
text: |
  A reader must ignore actions that it does not know. Sail fails with "Invalid JSON in log record". delta-rs does so only
  in the feed (`feed_unknown_action`).
engines:
  sail:
    version: 0.7.2
    project: Sail
    checks:
      readers:
        feed_unknown_action: [all_cdf, read_latest, read_latest.count]
        log_unknown_actions: [read_latest, read_latest.count]
  delta-rs:
    version: 1.8.0
    project: delta-rs
    checks:
      readers:
        feed_unknown_action: [all_cdf]
