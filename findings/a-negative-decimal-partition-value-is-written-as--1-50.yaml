title: A negative decimal partition value is written as `-1.-50`
kind: wrong-write
rank: 580
shows: still
rules: [partition.number]
spec: specs/partitions/part_write_types.yaml
command: dat test --writer --engine sail --only part_write_types_decimal/v0_append
text: |
  A numeric partition value is the text of the number, which here is `-1.50`. Sail puts a second minus sign after the
  point, and cannot read the table afterwards.
engines:
  sail:
    version: 0.7.2
    project: Sail
    checks:
      writers:
        ckpt_partition_parsed_classic: [v0_append, v0_append.on_dat]
        ckpt_partition_parsed_json_sidecars: [v0_append, v0_append.on_dat]
        ckpt_partition_parsed_parquet: [v0_append, v0_append.on_dat]
        ckpt_partition_parsed_parts: [v0_append, v0_append.on_dat]
        ckpt_partition_types_classic: [v0_append, v0_append.on_dat]
        ckpt_partition_types_json: [v0_append, v0_append.on_dat]
        ckpt_partition_types_json_sidecars: [v0_append, v0_append.on_dat]
        ckpt_partition_types_parquet_sidecars: [v0_append, v0_append.on_dat]
        ckpt_partition_types_parts: [v0_append, v0_append.on_dat]
        cm_partition_types_id_decimal: [v0_append, v0_append.on_dat]
        cm_partition_types_name_decimal: [v0_append, v0_append.on_dat]
        part_mapped_types_id_json: [v0_append, v0_append.on_dat]
        part_mapped_types_id_parsed: [v0_append, v0_append.on_dat]
        part_mapped_types_name_json: [v0_append, v0_append.on_dat]
        part_mapped_types_name_parsed: [v0_append, v0_append.on_dat]
        part_type_decimal_json: [v0_append, v0_append.on_dat]
        part_type_decimal_parsed: [v0_append, v0_append.on_dat]
        part_type_wide_decimal_json: [v0_append, v0_append.on_dat]
        part_type_wide_decimal_parsed: [v0_append, v0_append.on_dat]
        part_write_types_decimal: [v0_append, v0_append.on_dat]
