title: A version from before the catalog is refused
kind: disputed
rank: 1440
shows: catalog
rules: [catalog.read]
spec: specs/catalog/catalog_upgraded.yaml
command: dat test --engine deltalake --engine kernel-java --level should --only catalog_upgraded/read_before_catalog
text: |
  A table can come under a catalog after it was created. Given the catalog's answer, both kernels refuse its earlier
  versions, because those lack the feature. Java says "Should not provide maxCatalogVersion for file-system managed tables".
  A caller cannot know that of a version before it has read it, but it can try again without the answer.
engines:
  kernel-java:
    version: 4.4.0
    project: Delta Kernel Java
    checks:
      readers:
        catalog_upgraded: [read_before_catalog, read_before_catalog.count]
  deltalake:
    version: 1.1.5
    project: delta-kernel-rs
    advisory:
      readers:
        catalog_upgraded: [read_before_catalog, read_before_catalog.count]
