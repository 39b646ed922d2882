# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: Rows of the feed get their partition values from their own add, remove or cdc action.
covers: [cdc.fields, cdc.fallback, cdc.exclusive, data.partition-from-log, path.uri]
# Catches a reader that fills partition columns for only one kind of action, parses folder names, does not
# decode a cdc or remove path, or reads only a version's first change file.
matrix:
  paths: [hive, flat, misleading]
schema: {city: string, id: int}
partition_by: [city]
properties: {delta.enableChangeDataFeed: true}
write: {paths: "{{ paths }}"}
versions: latest
commits:
  - append: [[São Paulo, 1], [São Paulo, 2], [a%20b/c, 3], [null, 4]]
  - update: {set: {city: "'a%20b/c'"}, where: id = 1}
  - delete: city IS NULL OR city = 'São Paulo'
    expect: {rows: [[a%20b/c, 1], [a%20b/c, 3]], log: [{action: cdc, count: 0}]}
reads:
  - name: all
    changes: {from: 0}
    expect:
      count: 8
      contains:
        - {city: São Paulo, id: 1, _change_type: update_preimage}
        - {city: a%20b/c, id: 1, _change_type: update_postimage}
        - {city: São Paulo, id: 2, _change_type: delete}
        - {city: null, id: 4, _change_type: delete}
  - {name: one_city, changes: {from: 1}, where: city = 'São Paulo', expect: {count: 2}}
