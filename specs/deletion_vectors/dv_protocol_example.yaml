# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: The protocol's own example of a relative descriptor leads to the file that it names.
covers: [dv.relative.vector, dv.relative]
# Catches a reader that decodes with another base-85 alphabet, or swaps the UUID's halves or bytes.
schema: {id: int}
properties: {delta.enableDeletionVectors: true}
versions: latest
commits:
  - append: [1, 2, 3]
  - delete: id = 2
    expect: {rows: [1, 3]}
tamper:
  - {copy: {vector: 1}, to: ab/deletion_vector_d2c639aa-8816-431a-aaf6-d3fe2512ff61.bin}
  - {edit: {commit: 1}, action: add, set: {deletionVector.pathOrInlineDv: "ab^-aqEH.-t@S}K{vb[*k^"}}
