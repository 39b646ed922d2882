title: A widened decimal loses rows after a checkpoint
kind: wrong-answer
rank: 1480
shows: still
rules: [widen.read, ckpt.stats-struct]
spec: specs/checkpoints/ckpt_widening_decimal_bounds.yaml
command: dat test --engine deltalake --only ckpt_widening_decimal_bounds/read_equal -v
text: |
  A typed bound in a checkpoint keeps the scale that it was written with. Here a `decimal(4,1)` becomes a `decimal(12,4)`.
  The filter `m = 1.5000` matches one row, but deltalake returns none. Its answer is right if the checkpoint has no typed
  statistics, or if the scale stays the same. Version 0.32 of the kernel passes.
engines:
  deltalake:
    version: 1.1.5
    project: delta-kernel-rs
    old: true
    checks:
      readers:
        ckpt_widening_decimal_bounds: [read_equal]
        ckpt_widening_json_sidecars: [read_scale]
