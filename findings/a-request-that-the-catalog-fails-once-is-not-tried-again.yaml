title: A request that the catalog fails once is not tried again
kind: disputed
rank: 1430
shows: live
rules: [catalog.ratify, catalog.read]
spec: specs/catalog/catalog_live_down.yaml
command: dat test --live --engine delta-rs --engine sail --level should --only catalog_live_down_unpublished/live_commit_throttled --only catalog_live_down_unpublished/live_read_throttled
text: |
  A catalog may answer one request with 429 or 500, and take the next. delta-rs then gives up its commit, and says that the
  catalog may still ratify it. Sail gives up a read. The table is unharmed, and the protocol does not demand a second try.
engines:
  delta-rs:
    version: 1.8.0
    project: delta-rs
    advisory:
      live:
        catalog_live_down_published: [live_commit_fails_once, live_commit_throttled]
        catalog_live_down_unpublished: [live_commit_fails_once, live_commit_throttled]
  sail:
    version: 0.7.2
    project: Sail
    advisory:
      live:
        catalog_live_down_published: [live_commit_fails_once, live_commit_throttled,
          live_read_throttled]
        catalog_live_down_unpublished: [live_read_throttled]
