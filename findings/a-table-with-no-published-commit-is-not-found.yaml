title: A table with no published commit is not found
kind: disputed
rank: 1450
shows: catalog
rules: [catalog.read]
spec: specs/catalog/catalog_unpublished_creation.yaml
command: dat test --engine kernel-java --level should --only catalog_unpublished_creation/read_latest
text: |
  The protocol lets a catalog hold any ratified commit, and does not except version 0. If none is published, the Java kernel
  fails with "No delta files found", although it was given them all. Unity Catalog never holds version 0.
engines:
  kernel-java:
    version: 4.4.0
    project: Delta Kernel Java
    checks:
      readers:
        catalog_unpublished_creation: [read_first, read_first.count, read_latest,
          read_latest.count, read_v0, read_v0.count, read_v1, read_v1.count,
          snapshot_latest, snapshot_v0, snapshot_v1]
