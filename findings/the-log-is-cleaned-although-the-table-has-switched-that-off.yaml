title: The log is cleaned although the table has switched that off
kind: disputed
rank: 1380
shows: still
rules: [cleanup.delete]
spec: specs/writes/write_cleanup_switched_off.yaml
command: dat test --writer --engine delta-rs --level should --only write_cleanup_switched_off/v1_clean_log.on_dat
text: |
  With `delta.enableExpiredLogCleanup` set to false, a table is meant to keep its commits. delta-rs's `cleanup_metadata`
  deletes the expired ones all the same. The protocol does not mention the property, and the caller did ask for a
  clean-up.
engines:
  delta-rs:
    version: 1.8.0
    project: delta-rs
    checks:
      writers:
        write_cleanup_switched_off: [v1_clean_log.on_dat]
