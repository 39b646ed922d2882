# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: Clustering columns are ordinary data columns, before and after they change and the files are clustered.
covers: [cluster.feature, cluster.domain, cluster.stats, cluster.provider, quirk.cluster-paths, domain.system]
tags: [writer]
# Catches a reader that refuses the writer feature or takes clustering for partitioning, and a writer that loses the domain.
matrix:
  mode: [none, name]
schema: {id: int, s: struct<k string>}
cluster_by: [id]
properties: {delta.columnMapping.mode: "{{ mode }}"}
versions: latest
commits:
  - append: {files: [[[1, [b]], [9, [a]]], [[5, [c]]]]}
    expect: {log: [{action: domainMetadata, has: {domain: delta.clustering}}]}
  - alter: {cluster_by: [s.k, id]}
  - optimize:
    expect:
      rows: [[1, [b]], [9, [a]], [5, [c]]]
      log: [{action: add, has: [clusteringProvider]}]
reads:
  - {name: by_key, where: s.k = 'a', columns: [id], expect: {rows: [9]}}
