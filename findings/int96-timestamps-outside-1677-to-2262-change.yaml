title: INT96 timestamps outside 1677 to 2262 change
kind: wrong-answer
rank: 90
shows: still
rules: [parquet.timestamp]
spec: specs/parquet/pq_int96_far.yaml
command: dat test --engine deltalake --engine polars --engine daft --only pq_int96_far_top/read_latest -v
text: |
  A timestamp may be stored as INT96. When `9999-12-31 23:59:59.999999` is stored that way, deltalake and Daft return a
  time on `1816-03-30`, and Polars one on `2262-04-11`.
engines:
  deltalake:
    version: 1.1.5
    project: delta-kernel-rs
    checks:
      readers:
        pq_int96_far_nested: [read_latest]
        pq_int96_far_top: [read_latest]
  polars:
    version: 2.2.0
    project: Polars
    checks:
      readers:
        pq_int96_far_nested: [read_latest]
        pq_int96_far_top: [read_latest]
  daft:
    version: 0.7.26
    project: Daft
    checks:
      readers:
        pq_int96_far_nested: [read_latest]
        pq_int96_far_top: [read_latest]
