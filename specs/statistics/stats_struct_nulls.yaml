# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A reader does not take a struct for null because its fields are.
covers: [stats.fields, stats.tight]
# Catches a reader that uses a field's null count for the struct, or trusts NOT NULL under a nullable parent.
schema:
  id: int
  s: struct<a int>
  r: struct<a int not null>
versions: latest
commits:
  - append:
      files: [[[1, [null], [1]]], [[2, null, null]], [[3, [3], [3]]]]
    expect:
      log: [{action: add, count: 2, has: {stats.nullCount.s.a: 1}}]
reads:
  - {name: present, where: s IS NOT NULL, expect: {count: 2, none: id = 2}}
  - {name: missing, where: s IS NULL, expect: {count: 1, all: id = 2}}
  - {name: field_missing, where: s.a IS NULL, expect: {count: 2, none: id = 3}}
  - {name: required_missing, where: r.a IS NULL, expect: {count: 1, all: id = 2}}
