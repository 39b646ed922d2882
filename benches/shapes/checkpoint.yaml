description: Twenty thousand files that only a checkpoint lists, in each kind of checkpoint.
matrix:
  kind:
    - {name: classic, options: {format: classic}}
    - {name: multi_part, options: {format: multi_part, parts: 8}}
    - {name: v2_json, options: {format: v2_json}}
    - {name: v2_parquet, options: {format: v2_parquet}}
    - {name: v2_json_sidecars, options: {format: v2_json, sidecars: 8}}
    - {name: v2_parquet_sidecars, options: {format: v2_parquet, sidecars: 8}}
schema: {id: long, bucket: int}
partition_by: [bucket]
versions: latest
commits:
  - append: {generate: {count: 20000, rows_per_file: 1, columns: {id: i, bucket: i % 100}}}
  - empty:
    then: [{checkpoint: "{{ kind.options }}"}, clean_log]
    expect: {files: 20000}
