title: An append gives up when a rival appends first
kind: disputed
rank: 1400
shows: live
rules: [log.no-overwrite]
spec: specs/live/live_race_append.yaml
command: dat test --live --engine duckdb --engine clickhouse --level should --only live_race_append_plain/live_meets_append
text: |
  Two appends that read nothing cannot conflict, so the one that loses its version can take the next. DuckDB and
  ClickHouse report "commit conflict" instead. The table is unharmed, and the protocol does not demand a second try. In a
  catalog, Sail gives up too (`catalog_live_rival_published`).
engines:
  duckdb:
    version: 1.5.5
    project: DuckDB
    advisory:
      live:
        catalog_live_clock: [live_rival_is_ahead]
        catalog_live_reply_lost_accepted: [live_second_attempt_then_down]
        catalog_live_reply_lost_conflict: [live_second_attempt_then_down]
        catalog_live_reply_lost_published: [live_second_attempt_then_down]
        catalog_live_rival_held: [live_append_meets_append, live_append_meets_two]
        catalog_live_rival_published: [live_append_meets_append, live_append_meets_two]
        catalog_live_rival_unpublished: [live_append_meets_append, live_append_meets_two]
        live_race_append_plain: [live_meets_append]
  clickhouse:
    version: 26.12.1.1
    project: ClickHouse
    advisory:
      live:
        live_race_append_plain: [live_meets_append]
  sail:
    version: 0.7.2
    project: Sail
    advisory:
      live:
        catalog_live_clock: [live_rival_is_ahead]
        catalog_live_reply_lost_accepted: [live_second_attempt_then_down]
        catalog_live_reply_lost_conflict: [live_second_attempt_then_down]
        catalog_live_reply_lost_published: [live_second_attempt_then_down]
        catalog_live_rival_held: [live_append_meets_append, live_append_meets_two]
        catalog_live_rival_published: [live_append_meets_append, live_append_meets_two]
        catalog_live_rival_unpublished: [live_append_meets_append, live_append_meets_two]
