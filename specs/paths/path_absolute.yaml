# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: An absolute path is used as it is, decoded once, beside relative ones.
covers: [path.absolute, path.uri, file.key]
# Catches a reader that joins it to the table's root, leaves it encoded, or does not match it with its remove.
matrix:
  name: [{name: plain, prefix: a}, {name: encoded, prefix: "a b%41"}]
  log: [{name: commits, then: []}, {name: checkpoint, then: [checkpoint, clean_log]}]
schema: {id: long, city: string}
partition_by: [city]
commits:
  - append: [[1, Oslo], [2, Rome]]
    write: {paths: absolute, file_prefix: "{{ name.prefix }}"}
  - append: [[3, Oslo]]
    then: "{{ log.then }}"
  - delete: id = 1
    expect: {rows: [[2, Rome], [3, Oslo]]}
versions: latest
