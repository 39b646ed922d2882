title: An earlier version is read by the catalog's columns
kind: refusal
rank: 1120
shows: catalog
rules: [meta.replace, catalog.read]
spec: specs/catalog/catalog_schema_change.yaml
command: dat test --engine sail --only catalog_schema_change/read_v1
text: |
  Each version has its own schema, while a catalog shows only the latest. Sail looks for the catalog's columns in the
  version that it travels to. After a column has been added or renamed, it fails with "Column 'size' is not available in
  Delta file scan schema".
engines:
  sail:
    version: 0.7.2
    project: Sail
    checks:
      readers:
        catalog_schema_change: [read_v0, read_v1]
