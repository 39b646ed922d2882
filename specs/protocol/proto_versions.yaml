# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A reader reads every pairing of versions whose reader version it implements.
covers: [protocol.fields, protocol.legacy-reader, protocol.legacy-writer, protocol.reader-list, protocol.writer-list, protocol.r3-w7]
# Catches a reader that checks the writer version, needs `readerFeatures` with writer 7, refuses an empty
# list, or takes reader 2 to mean that columns are mapped.
matrix:
  pair:
    - {name: r1_w1, reader: 1, writer: 1}
    - {name: r1_w4, reader: 1, writer: 4}
    - {name: r2_w5, reader: 2, writer: 5}
    - {name: r2_w6, reader: 2, writer: 6}
    - {name: r1_w7, reader: 1, writer: 7}
    - {name: r2_w7, reader: 2, writer: 7}
    - {name: r3_w7, reader: 3, writer: 7}
schema:
  id: long
protocol: {reader: "{{ pair.reader }}", writer: "{{ pair.writer }}"}
commits:
  - append: [1]
    expect: {rows: [1], protocol: {reader: "{{ pair.reader }}", writer: "{{ pair.writer }}"}}
versions: latest
