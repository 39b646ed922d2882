# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A v2 checkpoint holds transactions and domains itself, and its sidecars outlive a clean-up.
covers: [ckpt.v2.non-file, ckpt.content, cleanup.sidecars, cleanup.delete, quirk.lastckpt-v2]
tags: [writer]
# Catches a writer that puts a `txn` or a domain in a sidecar or leaves it out, and one that deletes the
# sidecars of the checkpoint that it keeps because they are old.
schema: {id: int}
properties: {delta.checkpointPolicy: v2, delta.logRetentionDuration: interval 30 days}
features: [domainMetadata]
versions: latest
commits:
  - {append: [1], then: [{checkpoint: {sidecars: 1}}]}
  - {append: [2], txn: {app: loader, version: 1}}
  - empty:
    domains: {com.example.owner: sales}
    then: [{checkpoint: {sidecars: 2}}, clean_log]
  - append: [3]
    expect: {rows: [1, 2, 3]}
