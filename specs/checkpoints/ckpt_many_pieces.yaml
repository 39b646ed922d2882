# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: Every one of twelve parts or sidecars is read.
covers: [ckpt.multi.name, ckpt.multi.hash, ckpt.v2.sidecar-file]
# Catches a reader that parses one digit of a part's number, or looks for the metadata only in the first part.
matrix:
  kind:
    - {name: parts, form: {parts: 12}}
    - {name: sidecars, form: {format: v2_parquet, sidecars: 12}}
schema:
  id: long
commits:
  - append: {generate: {count: 47, rows_per_file: 1, columns: {id: i}}}
  - append: [47]
    then: [{checkpoint: "{{ kind.form }}"}, clean_log]
    expect: {count: 48, all: id BETWEEN 0 AND 47}
versions: latest
