title: Deleted rows come back once deletion vectors are switched off
kind: wrong-answer
rank: 30
shows: still
rules: [dv.apply]
spec: specs/deletion_vectors/dv_property_off.yaml
command: dat test --engine daft --only dv_property_off_false/read_latest
text: |
  Deletion vectors apply whatever the table property says. Daft should return the rows 1, 3 and 5, or refuse the table as
  it does when the property is on. It returns the deleted row 2 as well.
engines:
  daft:
    version: 0.7.26
    project: Daft
    checks:
      readers:
        dv_property_off_false: [read_latest, read_latest.count]
        dv_property_off_unset: [read_latest, read_latest.count]
        dv_purged_after_checkpoint: [read_before_the_purge, read_before_the_purge.count]
