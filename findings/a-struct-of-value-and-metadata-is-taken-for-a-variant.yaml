title: A struct of `value` and `metadata` is taken for a variant
kind: refusal
rank: 880
shows: still
rules: [schema.struct]
spec: specs/types/type_lookalike_structs.yaml
command: dat test --engine duckdb --only type_lookalike_structs/read_latest
text: |
  The table's schema gives a column's type, whatever its fields are called. DuckDB takes such a struct for a variant, and
  fails with "Struct remap can only remap nested types, not 'VARIANT'".
engines:
  duckdb:
    version: 1.5.5
    project: DuckDB
    checks:
      readers:
        type_lookalike_structs: [read_latest]
