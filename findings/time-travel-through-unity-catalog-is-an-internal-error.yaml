title: Time travel through Unity Catalog is an internal error
kind: crash
rank: 800
shows: catalog
rules: [catalog.read]
spec: specs/catalog/catalog_unpublished.yaml
command: dat test --engine duckdb --only catalog_unpublished/read_v0
text: |
  DuckDB documents `AT (VERSION => n)` for the tables of a Unity Catalog. With any version, it fails with "INTERNAL Error:
  Attempting to dereference an optional pointer that is not set". It does so in the schemas `suite` and `default`, and is
  right in a schema that is named `main`.
engines:
  duckdb:
    version: 1.5.5
    project: DuckDB
    checks:
      readers:
        catalog_added_feature: [read_before_change, read_before_change.count]
        catalog_applications: [read_v0, read_v0.count, read_v1, read_v1.count]
        catalog_checkpoint_among_held: [read_at_checkpoint, read_at_checkpoint.count,
          read_before_checkpoint, read_before_checkpoint.count, read_v0,
          read_v0.count, read_v1, read_v1.count, read_v2, read_v2.count,
          read_v3, read_v3.count]
        catalog_checkpoint_classic: [read_at_checkpoint, read_at_checkpoint.count,
          read_cleaned, read_v2, read_v2.count, read_v3, read_v3.count,
          read_v4, read_v4.count, read_v5, read_v5.count]
        catalog_checkpoint_interval: [read_last_checkpoint, read_last_checkpoint.count,
          read_no_checkpoint, read_no_checkpoint.count]
        catalog_checkpoint_v2_json: [read_at_checkpoint, read_at_checkpoint.count,
          read_cleaned, read_v2, read_v2.count, read_v3, read_v3.count,
          read_v4, read_v4.count, read_v5, read_v5.count]
        catalog_checksum_ahead_earlier: [read_v0, read_v0.count, read_v1,
          read_v1.count, read_v2, read_v2.count, read_with_checksum, read_with_checksum.count]
        catalog_checksum_ahead_last: [read_v0, read_v0.count, read_v1, read_v1.count,
          read_with_checksum, read_with_checksum.count]
        catalog_compaction: [read_inside, read_inside.count, read_v0, read_v0.count,
          read_v1, read_v1.count, read_v2, read_v2.count, read_v3, read_v3.count]
        catalog_copy_broken: [read_v0, read_v0.count, read_v1, read_v1.count]
        catalog_copy_differs_earlier: [read_ratified, read_ratified.count,
          read_v0, read_v0.count, read_v1, read_v1.count, read_v2, read_v2.count]
        catalog_copy_differs_last: [read_ratified, read_ratified.count,
          read_v0, read_v0.count, read_v1, read_v1.count]
        catalog_deletion_vectors: [read_published_vector, read_published_vector.count,
          read_v0, read_v0.count, read_v1, read_v1.count, read_v2, read_v2.count,
          read_v3, read_v3.count]
        catalog_empty: [read_proposed, read_v0, read_v0.count]
        catalog_held_and_published_published: [read_first_held, read_first_held.count,
          read_v0, read_v0.count, read_v1, read_v1.count, read_v2, read_v2.count,
          read_v3, read_v3.count]
        catalog_held_and_published_unpublished: [read_first_held, read_first_held.count,
          read_v0, read_v0.count, read_v1, read_v1.count, read_v2, read_v2.count,
          read_v3, read_v3.count]
        catalog_maintenance: [read_v4, read_v4.count]
        catalog_past_commits_holds_commits: [read_past, read_v0, read_v0.count,
          read_v1, read_v1.count]
        catalog_past_commits_holds_none: [read_past, read_v0, read_v0.count,
          read_v1, read_v1.count]
        catalog_past_creation: [read_past, read_v0, read_v0.count]
        catalog_past_definition_protocol: [read_v0, read_v0.count, read_v1,
          read_v1.count]
        catalog_past_definition_schema: [read_v0, read_v0.count, read_v1,
          read_v1.count]
        catalog_past_summary_checkpoint: [read_past, read_v1, read_v1.count,
          read_v2, read_v2.count]
        catalog_past_summary_checksum: [read_past, read_v1, read_v1.count,
          read_v2, read_v2.count]
        catalog_past_summary_compaction: [read_past, read_v1, read_v1.count,
          read_v2, read_v2.count]
        catalog_proposed_published: [read_proposed, read_v0, read_v0.count,
          read_v1, read_v1.count]
        catalog_proposed_unpublished: [read_proposed, read_v0, read_v0.count,
          read_v1, read_v1.count]
        catalog_protocol_example: [read_held_and_published, read_held_and_published.count,
          read_inside_compaction, read_inside_compaction.count, read_proposed,
          read_raced]
        catalog_published_staged: [read_too_new, read_v0, read_v0.count,
          read_v1, read_v1.count, read_v2, read_v2.count, read_v3, read_v3.count]
        catalog_published_unstaged: [read_too_new, read_v0, read_v0.count,
          read_v1, read_v1.count, read_v2, read_v2.count, read_v3, read_v3.count]
        catalog_rejected_beside_published_staged_published: [read_raced,
          read_raced.count, read_v0, read_v0.count, read_v1, read_v1.count]
        catalog_rejected_beside_published_staged_unpublished: [read_raced,
          read_raced.count, read_v0, read_v0.count, read_v1, read_v1.count,
          read_v2, read_v2.count]
        catalog_rejected_beside_published_unstaged_published: [read_raced,
          read_raced.count, read_v0, read_v0.count, read_v1, read_v1.count]
        catalog_rejected_beside_published_unstaged_unpublished: [read_raced,
          read_raced.count, read_v0, read_v0.count, read_v1, read_v1.count,
          read_v2, read_v2.count]
        catalog_rejected_beside_ratified: [read_first_race, read_first_race.count,
          read_v0, read_v0.count, read_v1, read_v1.count, read_v2, read_v2.count]
        catalog_rejected_definition: [read_one_column, read_v0, read_v0.count,
          read_v1, read_v1.count]
        catalog_rejected_partial: [read_published, read_published.count,
          read_v0, read_v0.count, read_v1, read_v1.count, read_v2, read_v2.count]
        catalog_schema_change: [read_old_name, read_old_name.count, read_v0,
          read_v0.count, read_v1, read_v1.count, read_v2, read_v2.count,
          read_v3, read_v3.count]
        catalog_unity_defaults: [read_at_checkpoint, read_at_checkpoint.count,
          read_v0, read_v0.count, read_v1, read_v1.count, read_v2, read_v2.count,
          read_v3, read_v3.count]
        catalog_unpublished: [read_first_unpublished, read_first_unpublished.count,
          read_last_published, read_last_published.count, read_too_new,
          read_v0, read_v0.count, read_v1, read_v1.count, read_v2, read_v2.count,
          read_v3, read_v3.count, read_v4, read_v4.count]
        catalog_unpublished_order: [read_before_last, read_removed, read_removed.count,
          read_restored, read_restored.count]
        catalog_unpublished_rewrites: [read_deleted, read_merged, read_merged.count,
          read_updated, read_v0, read_v0.count, read_v1, read_v1.count,
          read_v2, read_v2.count, read_v3, read_v3.count, read_v4, read_v4.count]
        catalog_unused_files: [read_v1, read_v1.count, read_v2, read_v2.count,
          read_vacuumed]
        catalog_upgraded: [read_before_catalog, read_before_catalog.count,
          read_v2, read_v2.count, read_v3, read_v3.count]
