title: A widened map cannot be null
kind: refusal
rank: 820
shows: still
rules: [widen.read]
spec: specs/type_widening/widen_nested.yaml
command: dat test --engine deltalake --only widen_nested_value/read_latest -v
text: |
  After a widening, the values of older files are converted. If a widened map is null, deltalake fails with "Found
  unmasked nulls for non-nullable StructArray field". It does the same on a null map of variants
  (`variant_in_collections_map`).
engines:
  deltalake:
    version: 1.1.5
    project: delta-kernel-rs
    checks:
      readers:
        variant_in_collections_map: [read_latest, read_latest.count]
        widen_nested_key: [read_latest, read_latest.count]
        widen_nested_value: [read_latest, read_latest.count]
