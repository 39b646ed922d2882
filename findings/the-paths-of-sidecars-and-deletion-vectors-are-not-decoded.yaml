title: The paths of sidecars and deletion vectors are not decoded
kind: refusal
rank: 930
shows: still
rules: [ckpt.v2.sidecar]
spec: specs/checkpoints/ckpt_sidecar_encoded_name.yaml
command: dat test --engine sail --only ckpt_sidecar_encoded_name/read_latest
text: |
  These paths are URI-encoded in the log. For the file `side car%41.parquet`, Sail looks for `side car%2541.parquet`. It
  does not find the vector of `dv_absolute_encoded` either. Spark and the Java kernel do not decode a sidecar's path
  either.
engines:
  sail:
    version: 0.7.2
    project: Sail
    checks:
      readers:
        ckpt_sidecar_encoded_name: [read_latest, read_latest.count]
        dv_absolute_encoded: [read_latest]
  spark:
    version: 4.2.0 with Delta 4.4.0
    project: Delta Spark
    rule: path.uri
    checks:
      readers:
        ckpt_sidecar_encoded_name: [read_latest, read_latest.count]
  kernel-java:
    version: 4.4.0
    project: Delta Kernel Java
    checks:
      readers:
        ckpt_sidecar_encoded_name: [read_latest, read_latest.count]
