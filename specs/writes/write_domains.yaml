# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A writer sets and removes just the domains that it is told to, in a table that has the feature.
covers: [domain.feature, domain.fields, domain.preserve, domain.tombstone]
tags: [writer]
# Catches a writer that sets a domain without the feature, or that loses `kept` when it sets another domain,
# overwrites the rows or writes a checkpoint.
matrix:
  feature: [{name: listed, list: [domainMetadata]}, {name: lacking, list: []}]
schema: {id: int}
features: "{{ feature.list }}"
versions: latest
commits:
  - append: [1]
  - empty:
    domains: {com.example.kept: one, com.example.changed: {a: 1}, com.example.gone: one}
    expect: {protocol: {writer: 7}}
  - empty:
    domains: {com.example.changed: {b: 2}, com.example.gone: null}
    expect: {log: [{action: domainMetadata, count: 2}]}
  - overwrite: [2]
    then: [checkpoint]
    expect: {rows: [2]}
