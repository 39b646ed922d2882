# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A read whose data files or deletion vectors fail gives exactly the live rows, or an error.
covers: [dv.apply, dv.file.frame, replay.files]
# Each file has a row that is read, and each vector hides one that would be. Catches a reader that skips a
# file that it cannot fetch, takes such a vector for an empty one, or repeats rows when it retries a file.
matrix:
  kind: {table_kinds: [plain, vectors]}
schema: {id: int}
properties: "{{ kind.properties }}"
write: {vector_files: separate, row_group_rows: 2}
commits:
  - append: {files: [[1, 2, 3, 4], [5, 6], [7]]}
  - delete: id IN (3, 5)
    expect: {rows: [1, 2, 4, 6, 7]}
versions: latest
x-vectors: &vectors {engine: read, when: "{{ kind.name == 'vectors' }}"}
live:
  - name: data_fails_once
    engine: read
    fault: {at: data, do: fail}
    expect: {done: {rows: [1, 2, 4, 6, 7]}}
  - {name: data_throttled, engine: read, fault: {at: data, nth: 2, do: throttle}}
  - {name: data_cut_once, engine: read, fault: {at: data, nth: 2, do: cut}}
  - {name: data_cut, engine: read, fault: {at: data, do: cut, times: always}}
  - {name: later_data_fails, engine: read, fault: &later {at: data, nth: 3, do: fail, times: always}}
  # The outage outlasts a few retries of one request, but not a second start of the whole read.
  - {name: data_fails_awhile, engine: read, fault: {at: data, nth: 3, do: fail, times: 4}}
  - {name: version_data_fails, engine: {read: {version: 0}}, fault: *later, expect: {done: {count: 7}}}
  # A file whose footer cannot be read is not one that the filter rules out.
  - name: filter_data_fails
    engine: &filter {read: {where: id BETWEEN 2 AND 6}}
    fault: {at: data, do: fail, times: always}
    expect: {done: {rows: [2, 4, 6]}}
  - {<<: *vectors, name: vector_throttled, fault: {at: vector, do: throttle}}
  - {<<: *vectors, name: vectors_fail, fault: &no_vectors {at: vector, do: fail, times: always}}
  - {<<: *vectors, name: second_vector_fails, fault: {at: vector, nth: 2, do: fail, times: always}}
  - {<<: *vectors, name: vector_cut_once, fault: {at: vector, do: cut}}
  - {<<: *vectors, name: vectors_cut, fault: {at: vector, do: cut, times: always}}
  - {<<: *vectors, name: filter_vectors_fail, engine: *filter, fault: *no_vectors}
