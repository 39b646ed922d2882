# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A reader accepts any JSON in a column's metadata, and reads the column as usual.
covers: [schema.field]
# Catches a reader that takes metadata for a map of strings, or pads a string that Spark marks as CHAR.
schema:
  id:
    type: long
    comment: "Says \"hi\"\nin two lines, 日本語"
    metadata: {whole: 9007199254740993, real: 1.5, flag: true, nothing: null, list: [1, 2], object: {name: other, type: string}}
  code:
    type: string
    metadata: {__CHAR_VARCHAR_TYPE_STRING: varchar(5)}
versions: latest
commits:
  - append: [[1, ab]]
    expect:
      rows: [[1, ab]]
      log: [{action: metaData, has: {schemaString.fields.0.metadata.object.name: other}}]
