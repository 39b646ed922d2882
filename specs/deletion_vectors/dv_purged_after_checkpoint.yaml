# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A checkpointed file with a vector is gone once it is rewritten, though vectors were switched off in between.
covers: [dv.apply, file.key, replay.files]
source: https://github.com/trinodb/trino/issues/30685
# Catches a reader that reads a checkpoint's descriptors only while the property is on, so that the later
# remove matches nothing and the rows come twice.
schema: {id: int}
properties: {delta.enableDeletionVectors: true}
versions: latest
commits:
  - append: [1, 2, 3]
  - delete: id = 2
    then: [checkpoint, clean_log]
  - alter: {set_properties: {delta.enableDeletionVectors: false}}
  - optimize:
    expect: {rows: [1, 3], files: 1}
reads:
  - {name: before_the_purge, version: 2, expect: {rows: [1, 3]}}
