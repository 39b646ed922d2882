title: On S3, a file's URL is not decoded
kind: refusal
rank: 1100
shows: s3
rules: [path.uri]
spec: specs/paths/path_file_names.yaml
command: dat test --store s3 --engine polars --only path_file_names_space/read_latest
text: |
  The file `a b.parquet` has the URL `a%20b.parquet`. Polars gets that URL from delta-rs and uses it as the key, so the
  store does not find the file. In a partitioned table it fails sooner, with "delta add actions are not in file_uris()
  order". It reads the same tables in a local folder.
engines:
  polars:
    version: 2.2.0
    project: Polars
    checks:
      readers_on_s3:
        dv_partitioned_inline: [read_cities, read_cities.count, read_latest,
          read_latest.count, read_one_city]
        dv_partitioned_root: [read_cities, read_cities.count, read_latest,
          read_latest.count, read_one_city]
        live_rival_whole_file: [read_latest, read_latest.count, read_v0,
          read_v0.count]
        multi_partitioned: [read_latest, read_latest.count, read_v2, read_v2.count]
        op_escaped_partitions: [read_latest, read_latest.count]
        pair_vectors_paths_escaped: [read_latest, read_latest.count]
        part_char: [read_latest, read_latest.count, read_varchar_keeps_its_space]
        part_column_name_unicode: [read_equal, read_latest, read_latest.count]
        part_empty_is_null_ntz: [read_latest, read_latest.count, read_missing,
          read_present]
        part_escaped_folder_glob: [read_latest, read_latest.count]
        part_escaped_folder_quotes: [read_latest, read_latest.count]
        part_escaped_folder_space: [read_latest, read_latest.count]
        part_escaped_folder_unicode: [read_latest, read_latest.count]
        part_far_times_timestamp_ntz: [read_late, read_latest, read_latest.count]
        part_timestamp_zoneless: [read_june, read_present]
        part_write_punctuation: [read_dollar, read_latest, read_latest.count]
        part_write_rewrite_space: [read_latest, read_latest.count]
        part_write_rewrite_unicode: [read_latest, read_latest.count]
        part_write_types_binary: [read_latest, read_latest.count]
        part_write_types_ntz: [read_latest, read_latest.count]
        path_encoded_everywhere_checksum: [read_latest, read_latest.count]
        path_encoded_everywhere_classic: [read_latest, read_latest.count]
        path_encoded_everywhere_compaction: [read_latest, read_latest.count]
        path_encodings_everything: [read_latest, read_latest.count]
        path_file_names_glob: [read_latest, read_latest.count]
        path_file_names_quotes: [read_latest, read_latest.count]
        path_file_names_space: [read_latest, read_latest.count]
        path_file_names_unicode: [read_latest, read_latest.count]
    advisory:
      readers_on_s3:
        write_overwrite_foreign: [read_latest, read_latest.count]
      writers_on_s3:
        write_overwrite_foreign: [read_from_polars]
