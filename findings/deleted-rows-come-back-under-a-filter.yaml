title: Deleted rows come back under a filter
kind: wrong-answer
rank: 1460
shows: still
rules: [dv.index]
spec: specs/deletion_vectors/dv_container_edges.yaml
command: dat test --engine trino --only dv_container_edges/read_second_container
text: |
  The positions in a deletion vector count from the start of the file. The filter `id BETWEEN 65534 AND 65537` matches 2
  live rows, but Trino also returns the deleted rows 65535 and 65536. Its answer is right when the filter cannot be pushed
  down. In `dv_row_groups_uneven` it loses a live row as well.
engines:
  trino:
    version: '434'
    project: Trino
    old: true
    checks:
      readers:
        dv_container_edges: [read_second_container]
        dv_row_groups_pages: [read_both_ends, read_late, read_over_the_gap]
        dv_row_groups_uneven: [read_over_the_gap]
