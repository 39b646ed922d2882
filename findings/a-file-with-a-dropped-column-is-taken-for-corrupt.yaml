title: A file with a dropped column is taken for corrupt
kind: refusal
rank: 990
shows: still
rules: [cm.read-name]
spec: specs/column_mapping/cm_drop_and_add_again.yaml
command: dat test --engine daft --only cm_drop_and_add_again_name/read_latest
text: |
  A data file may hold columns that the schema has lost. Daft fails on such a file with "CorruptFile ... failed to fill
  whole buffer".
engines:
  daft:
    version: 0.7.26
    project: Daft
    checks:
      readers:
        cm_drop_and_add_again_id: [read_dropped, read_latest, read_nulls]
        cm_drop_and_add_again_id_other_names: [read_dropped, read_latest,
          read_nulls]
        cm_drop_and_add_again_name: [read_dropped, read_latest, read_nulls]
