title: A list of lists or maps cannot be changed inside
kind: disputed
rank: 1140
shows: still
rules: [data.missing-column]
spec: specs/schema_changes/evolve_add_field.yaml
command: dat test --engine deltalake --level should --only evolve_add_field_lists/read_latest -v
text: |
  A field that a file lacks is read as null. After a field is added in `array<array<struct>>`, deltalake fails with
  "Nested reorder of list should have had struct child". Reordered and widened fields do the same, and so does an
  unchanged `array<array<variant>>` (`variant_in_collections_lists`). On random specs, an unchanged `array<array<struct>>`
  also fails when it is read beside a `void` column or a row id.
engines:
  deltalake:
    version: 1.1.5
    project: delta-kernel-rs
    checks:
      readers:
        cm_deep_id_reversed: [read_latest, read_latest.count]
        cm_deep_name_reversed: [read_latest, read_latest.count]
        evolve_add_field_lists: [read_latest, read_latest.count]
        variant_in_collections_lists: [read_latest, read_latest.count]
        widen_nested_element_value: [read_latest, read_latest.count]
    advisory:
      readers:
        cm_two_level_lists_id: [read_latest, read_latest.count]
        cm_two_level_lists_name: [read_latest, read_latest.count]
