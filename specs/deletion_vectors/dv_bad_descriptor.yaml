# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A read fails if a descriptor leads to no vector.
covers: [dv.descriptor, dv.offset, dv.inline, dv.magic]
# Catches a reader that skips a descriptor which it does not understand, and so returns deleted rows.
matrix:
  fault:
    # A reader that guesses the storage type finds the right vector. With the other faults no rows are right.
    - {name: storage_type, storage: file, set: {deletionVector.storageType: x},
       level: should, error: DELTA_CANNOT_RECONSTRUCT_PATH_FROM_URI, code: 4401}
    - {name: short_uuid, storage: file, set: {deletionVector.pathOrInlineDv: abcde},
       level: must, error: FAILED_READ_FILE, code: 4401}
    - {name: offset_past_end, storage: file, set: {deletionVector.offset: 4096},
       level: must, error: FAILED_READ_FILE, code: 4403}
    - {name: no_bitmap, storage: inline,
       set: {deletionVector.pathOrInlineDv: HelloWorldHelloWorldHelloWorldHelloWorldHello},
       level: must, error: FAILED_READ_FILE, code: 4404}
schema: {id: int}
properties: {delta.enableDeletionVectors: true}
write: {vector_storage: "{{ fault.storage }}"}
commits:
  - append: [1, 2, 3]
  - delete: id = 2
tamper:
  - {edit: {commit: 1}, action: add, set: "{{ fault.set }}"}
invalid: "{{ fault.error }}"
level: "{{ fault.level }}"
diagnostics: ["{{ fault.code }}"]
