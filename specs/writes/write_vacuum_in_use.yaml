# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A vacuum keeps every file that is in use, whatever its name and place.
covers: [path.uri, cleanup.sidecars, replay.files]
tags: [writer]
# Catches a writer that compares the log's encoded paths with the names of files, or takes sidecars for
# stray data.
schema: id INT, city STRING
partition_by: [city]
properties: {delta.checkpointPolicy: v2}
versions: latest
commits:
  - append: [[1, New York], [2, "50%"], [3, Oslo]]
  - delete: id = 3
    then: [{checkpoint: {sidecars: 1}}, vacuum]
    expect: {rows: [[1, New York], [2, "50%"]]}
