title: Mapped structs inside lists and maps are lost
kind: wrong-answer
rank: 170
shows: still
rules: [cm.annotate]
spec: specs/column_mapping/cm_deep.yaml
command: dat test --engine daft --only cm_deep_name_schema/read_latest
text: |
  Under column mapping only struct fields have ids, and elements, keys and values have none. Daft returns null for
  `[[{1, 2}], []]`, as it does for a plain `array<int>` (`cm_list_of_numbers`). On a mapped table with a map, it fails
  with "Child of map field must have two children" (`cm_nested_name`).
engines:
  daft:
    version: 0.7.26
    project: Daft
    checks:
      readers:
        cm_deep_id_reversed: [read_latest]
        cm_deep_id_schema: [read_latest]
        cm_deep_name_reversed: [read_latest]
        cm_deep_name_schema: [read_latest]
        cm_list_of_numbers: [read_latest]
        cm_nested_changes_id: [read_latest, read_latest.count]
        cm_nested_changes_name: [read_latest, read_latest.count]
        cm_nested_id: [read_by_inner_field, read_latest, read_latest.count]
        cm_nested_id_legacy_lists: [read_by_inner_field, read_latest, read_latest.count]
        cm_nested_id_other_names: [read_by_inner_field, read_latest, read_latest.count]
        cm_nested_name: [read_by_inner_field, read_latest, read_latest.count]
        cm_nested_name_legacy_lists: [read_by_inner_field, read_latest,
          read_latest.count]
        cm_nested_name_wrong_ids: [read_by_inner_field, read_latest, read_latest.count]
        pair_widening_id: [read_latest]
        pair_widening_name: [read_latest]
        wf_iceberg_nested_ids_id: [read_latest, read_latest.count]
        wf_iceberg_nested_ids_name: [read_latest, read_latest.count]
