title: A commit that the catalog rejected is read as the table's
kind: wrong-answer
rank: 330
shows: catalog
rules: [catalog.staged, catalog.read]
spec: specs/catalog/catalog_rejected_beside_published.yaml
command: dat test --engine sail --only catalog_rejected_beside_published_unstaged_published/read_latest
text: |
  Only the catalog knows which staged commit won its version, and it may forget a version once that is published. Sail
  then reads the staged file of that version, and not the published one. If the only one left is a loser's, Sail returns
  the rejected row 99 in place of the row 2. With two staged files, it fails with "Multiple staged Delta commits found"
  (`catalog_rejected_partial`). With none, it fails with "version 1 was not returned by the catalog". So it can neither read
  nor write a table whose log has been cleaned (`catalog_checkpoint_classic`), or one that had commits before it came under
  its catalog (`catalog_upgraded`).
engines:
  sail:
    version: 0.7.2
    project: Sail
    checks:
      readers:
        catalog_checkpoint_classic: [read_at_checkpoint, read_at_checkpoint.count,
          read_deleted_since, read_latest, read_latest.count, read_v2, read_v2.count,
          read_v3, read_v3.count, read_v4, read_v4.count, read_v5, read_v5.count]
        catalog_checkpoint_v2_json: [read_at_checkpoint, read_at_checkpoint.count,
          read_deleted_since, read_latest, read_latest.count, read_v2, read_v2.count,
          read_v3, read_v3.count, read_v4, read_v4.count, read_v5, read_v5.count]
        catalog_past_summary_checkpoint: [read_latest, read_latest.count,
          read_no_later_rows, read_v1, read_v1.count, read_v2, read_v2.count]
        catalog_past_summary_checksum: [read_latest, read_latest.count,
          read_no_later_rows, read_v1, read_v1.count, read_v2, read_v2.count]
        catalog_past_summary_compaction: [read_latest, read_latest.count,
          read_no_later_rows, read_v1, read_v1.count, read_v2, read_v2.count]
        catalog_published_unstaged: [read_latest, read_latest.count, read_oslo,
          read_v1, read_v1.count, read_v2, read_v2.count, read_v3, read_v3.count]
        catalog_rejected_beside_published_staged_published: [read_latest,
          read_latest.count, read_no_loser, read_raced, read_raced.count,
          read_v1, read_v1.count]
        catalog_rejected_beside_published_staged_unpublished: [read_latest,
          read_latest.count, read_no_loser, read_raced, read_raced.count,
          read_v1, read_v1.count, read_v2, read_v2.count]
        catalog_rejected_beside_published_unstaged_published: [read_latest,
          read_no_loser, read_raced, read_v1]
        catalog_rejected_beside_published_unstaged_unpublished: [read_latest,
          read_no_loser, read_raced, read_v1, read_v2]
        catalog_rejected_partial: [read_latest, read_latest.count, read_newest,
          read_published, read_published.count, read_v1, read_v1.count,
          read_v2, read_v2.count]
        catalog_upgraded: [read_latest, read_latest.count, read_newest,
          read_v2, read_v2.count, read_v3, read_v3.count]
      writers:
        catalog_checkpoint_classic: [v3_append.on_dat, v4_delete.on_dat,
          v5_append, v5_append.on_dat]
        catalog_checkpoint_v2_json: [v3_append.on_dat, v4_delete.on_dat,
          v5_append, v5_append.on_dat]
        catalog_published_unstaged: [v2_append.on_dat, v3_append.on_dat]
        catalog_rejected_beside_published_staged_unpublished: [v2_append.on_dat]
        catalog_rejected_partial: [v2_append.on_dat]
        catalog_upgraded: [v3_append, v3_append.on_dat, v4_append, v4_append.on_dat]
    advisory:
      readers:
        catalog_upgraded: [read_before_catalog, read_before_catalog.count]
