title: A variant inside an array or map is declared as a struct
kind: wrong-write
rank: 520
shows: still
rules: [variant.feature]
spec: specs/variant/variant_nested.yaml
command: dat test --writer --engine sail --only variant_nested_array/create
text: |
  A variant has the type `variant` in the schema, at any depth. Asked to create a column of `array<variant>`, Sail
  declares it as `array<struct<value, metadata>>`.
engines:
  sail:
    version: 0.7.2
    project: Sail
    checks:
      writers:
        variant_in_collections_lists: [create]
        variant_in_collections_map: [create]
        variant_nested_array: [create]
        variant_nested_map: [create]
