# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: The protocol's example of an inline vector is refused, or hides the rows that the text lists.
covers: [text.dv-inline-example, dv.magic]
# The example is in another layout than the text describes. Catches a reader that skips the magic number, and
# takes the bytes after it for an empty bitmap or for other rows.
level: should # The protocol says that the number "can be used" to check the format.
may_refuse: true
schema: {id: int}
properties: {delta.enableDeletionVectors: true}
write: {vector_storage: inline}
versions: latest
commits:
  - append: {generate: {count: 30, columns: {id: i}}}
  - delete: &listed id IN (3, 4, 7, 11, 18, 29)
    expect: {count: 24, none: *listed}
tamper:
  - edit: {commit: 1}
    action: add
    set:
      deletionVector.pathOrInlineDv: "wi5b=000010000siXQKl0rr91000f55c8Xg0@@D72lkbi5=-{L"
      deletionVector.sizeInBytes: 40
diagnostics: [4404]
