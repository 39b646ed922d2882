# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: Tags and unknown fields in a v2 checkpoint change nothing.
covers: [ckpt.v2.tags, ckpt.v2.metadata, log.unknown]
# Catches a reader that parses a JSON checkpoint more strictly than a commit.
schema:
  id: long
commits:
  - append: [1]
  - append: [2]
    then: [{checkpoint: {format: v2_json, sidecars: 1, last_checkpoint: minimal}}, clean_log]
    expect: {rows: [1, 2]}
tamper:
  - edit: {checkpoint: 1}
    action: checkpointMetadata
    set: {tags: {numOfAddFiles: "2", sidecarNumActions: "2", owner: x}, future: [1]}
  - {edit: {checkpoint: 1}, action: sidecar, set: {tags: {owner: x}, future: {a: 1}}}
versions: latest
