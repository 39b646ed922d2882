title: An array's elements cannot be converted
kind: disputed
rank: 1620
shows: still
rules: [parquet.timestamp, widen.read]
spec: specs/parquet/pq_int96_nested.yaml
command: dat test --engine deltalake --level should --only pq_int96_nested_array/read_latest -v
text: |
  A reader must convert values that a file stores as another type than the column's. deltalake cannot do so for an
  `array<timestamp>` that is stored as INT96, or for an `array<int>` that was widened to `array<long>`. It fails with
  "Cannot cast LIST to non-list data type". Version 0.32 of the kernel passes.
engines:
  deltalake:
    version: 1.1.5
    project: delta-kernel-rs
    old: true
    checks:
      readers:
        pq_int96_nested_array: [read_latest, read_latest.count]
        widen_nested_element: [read_latest, read_latest.count]
        widen_nested_field_in_array: [read_latest, read_latest.count]
