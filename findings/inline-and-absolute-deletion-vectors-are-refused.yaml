title: Inline and absolute deletion vectors are refused
kind: refusal
rank: 1630
shows: still
rules: [dv.inline, dv.absolute]
spec: specs/deletion_vectors/dv_storage.yaml
command: dat test --engine trino --only dv_storage_absolute/read_latest
text: |
  A deletion vector has one of three storage types. Trino reads only the relative one, and fails on the others with
  "Unsupported storage type for deletion vector".
engines:
  trino:
    version: '434'
    project: Trino
    old: true
    checks:
      readers:
        ckpt_vectors_classic: [read_latest, read_latest.count]
        ckpt_vectors_parts: [read_latest, read_latest.count]
        compact_vectors_inline: [read_latest, read_latest.count]
        dv_absolute_encoded: [read_latest, read_latest.count]
        dv_container_array_of_4096_inline: [read_latest, read_latest.count]
        dv_container_bitset_of_4097_inline: [read_latest, read_latest.count]
        dv_container_dense_bitset_inline: [read_latest, read_latest.count]
        dv_container_runs_inline: [read_latest, read_latest.count]
        dv_inline_padding: [read_latest, read_latest.count]
        dv_mixed_containers_three: [read_latest, read_latest.count]
        dv_mixed_containers_two: [read_latest, read_latest.count]
        dv_no_positions: [read_latest, read_latest.count]
        dv_offsets_shared_absolute: [read_last_file, read_latest, read_latest.count]
        dv_partitioned_inline: [read_cities, read_cities.count, read_latest,
          read_latest.count, read_one_city]
        dv_repeated_inline_reversed: [read_latest, read_latest.count]
        dv_repeated_inline_usual: [read_latest, read_latest.count]
        dv_replaced_after_checkpoint_inline_reversed: [read_latest, read_latest.count]
        dv_replaced_after_checkpoint_inline_usual: [read_latest, read_latest.count]
        dv_sparse_actions_inline: [read_latest, read_latest.count]
        dv_storage_absolute: [read_latest, read_latest.count]
        dv_storage_changes: [read_latest, read_latest.count]
        dv_storage_inline: [read_latest, read_latest.count]
        feed_vectors_inline: [read_latest, read_latest.count]
        write_files_vectors_inline: [read_latest, read_latest.count]
