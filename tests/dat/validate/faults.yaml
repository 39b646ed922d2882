# Faults, and the codes that they give. A case builds `table`, which is a spec or the name of one, and then:
#   edit:   [FILE, PATTERN, REPLACEMENT] at the first match; ' stands for a quote inside a JSON string
#   remove: every FILE that matches
#   write:  new files in _delta_log
#   folders: new folders in _delta_log
# In an edit or a new file, ROOT stands for the table's folder, and FIRST for the path of its first data file.
# FILE is a pattern, a commit's version, or @VERSION for the first file that the commit adds.
# `codes` are all the warnings and errors, and any infos that
# matter; `unproven` are those of them that are errors as a rule, but only warnings here; `at` is how the location
# of one of them ends.
tables:
  shapes: |
    schema: {id: long not null, shape: binary not null, all: "map<binary, int> not null"}
    features: [vacuumProtocolCheck]
    properties: {delta.enableDeletionVectors: true}
    commits: [append: [[1, a, {a: 1}], [2, b, {b: 2}]], delete: id = 1]
  times: |
    schema: {id: long, t: timestamp not null, p: timestamp not null}
    partition_by: [p]
    features: [vacuumProtocolCheck]
    properties: {delta.constraints.known: t IS NOT NULL}
    commits: [append: [[1, "2024-01-31T09:30:00Z", "2024-01-31T09:30:00Z"]]]
  collated: |
    schema: {name: {type: string, metadata: {__COLLATIONS: {name: spark.UTF8_LCASE}}}}
    features: [checkConstraints, domainMetadata, {name: collations, kind: writer}]
    protocol: {writer: 7}
    commits: [append: [a, B]]
  preview: |
    schema: {n: int}
    features: [typeWidening-preview]
    properties: {delta.enableTypeWidening: true}
    commits: [append: [1], alter: {change_type: {n: long}}]
  protected: |
    schema: {id: long}
    features: [vacuumProtocolCheck]
    commits:
      - append: [1]
      - alter: {add_features: [checkpointProtection], drop_features: [vacuumProtocolCheck], protocol: {reader: 1}}
      - alter: {set_properties: {owner: me}}
  materialized: |
    schema: {id: long, part: int, city: string, t: timestamp}
    partition_by: [part, city, t]
    features: [materializePartitionColumns]
    commits: [append: [[1, 7, "", "2024-01-31T09:30:00Z"]]]
  plain: |
    schema: {id: long, name: string}
    commits: [append: [[1, a], [2, b], [3, null]], append: [[4, d]], delete: id = 4]
  parted: |
    schema: {id: long, part: int}
    partition_by: [part]
    commits: [append: [[1, 7]], append: [[2, 8]], delete: id = 2]
  typed: |
    schema: {d: "decimal(38,2)", t: timestamp, f: double, s: "struct<n int>", text: string}
    commits:
      - append:
          - [123456789012345678901234567890.12, "2024-01-01T00:00:00.001999", 1.5, [1], abcd]
          - [1.00, "2024-01-01T00:00:00", 0.5, null, ab]
  vectors: |
    schema: {id: long}
    properties: {delta.enableDeletionVectors: true}
    commits: [append: [1, 2, 3, 4], delete: id = 4, delete: id = 1]
  inline: |
    schema: {id: long}
    properties: {delta.enableDeletionVectors: true}
    write: {vector_storage: inline}
    commits: [append: [1, 2, 3, 4], delete: id = 4]
  mapped: |
    schema: {id: long, name: string}
    properties: {delta.columnMapping.mode: id}
    commits: [append: [[1, a]], alter: {drop_columns: [name]}, alter: {add_columns: {more: string}}]
  widened: |
    schema: {n: int}
    properties: {delta.enableTypeWidening: true}
    commits: [append: [1], alter: {change_type: {n: long}}, append: [2]]
  classic: |
    schema: {id: long}
    commits: [append: [1], append: [2], {append: [3], then: [checkpoint]}, append: [4]]
  v2: |
    schema: {id: long}
    properties: {delta.checkpointPolicy: v2}
    commits: [{append: [1], txn: {app: job, version: 5}, domains: {mine: x}}, {append: [2], then: [{checkpoint: {last_checkpoint: minimal}}]}]
  sidecars: |
    schema: {id: long}
    commits: [append: [1], {append: [2], then: [{checkpoint: {sidecars: 1}}]}]
  upkept: |
    schema: {id: long}
    commits: [append: [1], append: [2], {delete: id = 1, then: [{checksum: {all_files: true}}, {compact_log: {from: 1}}]}]
  tracked: |
    schema: {id: long}
    properties: {delta.enableRowTracking: true}
    commits: [append: [1, 2], append: [3, 4], delete: id = 3]
  timed: |
    schema: {id: long}
    commits: [append: [1], alter: {set_properties: {delta.enableInCommitTimestamps: true}}, append: [2]]
  clustered: |
    schema: {id: long, other: long}
    cluster_by: [id]
    commits: [append: [[1, 2]]]
  iceberg: |
    schema: {id: long, list: array<int>}
    properties: {delta.enableIcebergCompatV2: true, delta.columnMapping.mode: name}
    commits: [append: [[1, [2]]]]
  ruled: |
    schema: {id: {type: long, identity: {start: 10, step: 5}}, n: int, twice: {type: int, generated: n * 2}}
    commits: [append: [{n: 1}, {n: 2}], alter: {add_constraints: {small: n < 5}}]
  feed: |
    schema: {id: long, n: int}
    properties: {delta.enableChangeDataFeed: true}
    write: {compression: none, dictionary: false, parquet_stats: false}
    commits: [append: [[1, 10], [2, 20]], update: {set: {n: n + 1}, where: id = 1}]
  merged: |
    schema: {a: int}
    properties: {delta.enableChangeDataFeed: true}
    commits: [append: [1], merge: {key: [a], when_matched: delete, rows: [[1], [2]]}]
  unmapped: |
    schema: {a: int, b: int, s: "array<struct<x int>>"}
    properties: {delta.columnMapping.mode: name}
    write: {compression: none, dictionary: false, parquet_stats: false, stats: none}
    commits: [append: [[1234567, 2, [[3]]]], alter: {drop_features: [columnMapping], add_columns: {e: int}}]
  widened_part: |
    schema: {a: int, b: float}
    partition_by: [b]
    properties: {delta.enableTypeWidening: true}
    commits: [append: [[1, 1.1]], alter: {change_type: {b: double}}]
  bare: |
    schema: {id: long, s: "struct<n int>"}
    write: {stats: none}
    commits: [append: [[1, [2]]]]
  variants: |
    schema: {v: variant}
    properties: {delta.enableVariantShredding: true}
    write: {shred: {v: "struct<a long>"}}
    commits: [append: [{v: {a: 1}}, {v: {a: 200}}]]

cases:
  # The log
  - {codes: [2101], table: plain, remove: [_delta_log]}
  - {codes: [2102], table: plain, remove: ["1"], at: 01.json}
  - {codes: [2102], table: classic, remove: ["1"]}
  - {codes: [2103], table: plain, remove: ["0"]}
  - {codes: [2104], table: plain, write: {3.json: "{}"}}
  - {codes: [2105], table: classic, remove: ["0", "1", "2"]}
  - {codes: [2106], table: classic, remove: ["0"]}
  - {codes: [2107], table: plain, folders: [00000000000000000003.json], at: 03.json}
  - {codes: [2107], table: classic, remove: ["1"], folders: [00000000000000000001.json]}
  - {codes: [2107], table: bare, remove: ["0"], folders: [00000000000000000000.json]}
  - {codes: [2108], table: plain, folders: [00000000000000000001.checkpoint.parquet]}
  - {codes: [2108], table: plain, folders: [_last_checkpoint]}
  - {codes: [], table: plain, folders: [_staged_commits, other]}
  - {codes: [2201], table: plain, edit: [["1", '(?s).{20}$', ""]]}
  - {codes: [2201], table: plain, edit: [["1", '$', "[1]\n"]], at: "01.json:3"}
  - {codes: [2202], table: plain, edit: [["1", '"size":\d+,', ""]], at: "01.json:2, add.size"}
  - {codes: [2202], table: plain, edit: [["2", ',"size":\d+', ""]], at: remove.size}
  - {codes: [2203], table: plain, edit: [["1", '"dataChange":true', '"dataChange":"yes"']], at: add.dataChange}
  - {codes: [2204], table: plain, edit: [["1", '$', "{\"future\":{}}\n"]]}
  - {codes: [2205], table: plain, edit: [["1", '\}\n\{"add"', ',"add"']]}
  - {codes: [2206], table: plain, edit: [["1", '$', '{"checkpointMetadata":{"version":1}}']]}
  - {codes: [2206], table: v2, edit: [[checkpoint.*json, '$', '{"commitInfo":{}}']]}
  - {codes: [2207], table: plain, write: {00000000000000000003.json: ""}}
  - {codes: [2207], table: plain, write: {00000000000000000003.json: "{}\n{\"add\":null}\n"}}
  - {codes: [2301], table: plain, edit: [["1", '\{"add".*\n', "$0$0"]]}
  - {codes: [2301], table: plain, edit: [["0", '\{"protocol".*\n', "$0$0"]]}
  - {codes: [2302], table: plain, edit: [["0", '\{"protocol".*\n', ""]]}
  - {codes: [2303], table: plain, edit: [["0", '\{"metaData".*\n', ""]]}
  - {codes: [2304], table: plain, edit: [["1", '\{"add":\{("path":"[^"]*").*\n', '$0{"remove":{$1,"dataChange":true}}']]}
  - {codes: [2305], table: vectors, edit: [["1", '\{"remove".*\n', ""]]}
  - {codes: [2306], table: plain, edit: [["2", '"path":"', '"path":"other-']]}
  - {codes: [2307, 2309], table: plain, edit: [["2", '"path":"p', '"path":"%70'], ["2", '"size":', '"size":1']]}
  - {codes: [2307], table: plain, edit: [["2", '"size":', '"size":1']], at: remove.size}
  - {codes: [2307], table: parted, edit: [["2", '"part":"8"', '"part":"9"']]}
  - {codes: [], table: parted, edit: [["2", '"part":"8"', '"part":"08"']]}
  - {codes: [2308], table: plain, edit: [["0", '"configuration":\{', '$0"delta.appendOnly":"true"']]}
  # One file under two spellings: added again, removed, and in one commit.
  - {codes: [2309], table: plain, edit: [["2", '"path":"p', '"path":"%70']], at: remove.path}
  - {codes: [2309], table: plain, edit: [["2", '"path":"', '$0./']]}
  - {codes: [2309], table: plain, edit: [["2", '"path":"', '${0}a/../']]}
  - {codes: [2309], table: plain, edit: [["2", '"path":"', '${0}ROOT/']]}
  - {codes: [2309], table: plain, edit: [["1", '"path":"', '${0}file:ROOT/'], ["2", '"path":"', '${0}file://ROOT/']]}
  - {codes: [2309], table: plain, edit: [["2", '"path":"p', '"path":"%2570']]}
  - {codes: [2309], table: plain, edit: [["2", '"path":"', '${0}s3://moved/table/']]}
  - {codes: [2309, 7101], table: plain, edit: [["1", '"path":"', '${0}a%2520b/'], ["2", '"path":"', '${0}a%20b/']]}
  - {codes: [], table: plain, edit: [["1", '"path":"', '$0./'], ["2", '"path":"', '$0./']]}
  - {codes: [2309], table: "{schema: {a: int}, commits: [append: [1], analyze]}", edit: [["1", '"path":"', '$0./']], at: add.path}
  - {codes: [2309], table: "{schema: {a: int}, commits: [append: [1], analyze]}", edit: [["1", '"path":"', '${0}file://ROOT/']]}
  - {codes: [2301], table: plain, edit: [["0", '(\{"add":\{"path":")(.*\n)', "$0$1./$2"]]}
  - {codes: [2309], table: "{schema: {a: int}, commits: [append: [1], analyze]}", edit: [["1", '(\{"add":\{"path":")([^"]*)(.*\n)', '$1./$2$3{"remove":{"path":"$2","dataChange":false}}']]}
  - {codes: [2309], table: upkept, edit: [[compacted, '"remove":\{"path":"', '$0./']]}
  - {codes: [2309], table: v2, edit: [[checkpoint.*json, '"add":\{"path":"', '$0./'], [checkpoint.*json, '"add":\{"path":"p', '"add":{"path":"./p']], write: {00000000000000000002.json: '{"remove":{"path":"FIRST","dataChange":true}}'}}
  - {codes: [2304], table: v2, remove: ["0"], edit: [[checkpoint.*json, '$', '{"remove":{"path":"FIRST","dataChange":false}}']]}
  - {codes: [2309], table: v2, remove: ["0"], edit: [[checkpoint.*json, '$', '{"remove":{"path":"./FIRST","dataChange":false}}']]}
  - {codes: [2305, 2309], table: "{schema: {id: long}, properties: {delta.enableDeletionVectors: true}, write: {vector_storage: absolute}, commits: [append: [1, 2, 3], delete: id = 1, delete: id = 2]}", edit: [["2", '("remove".*"pathOrInlineDv":"[^"]*/)deletion', '$1./deletion']], at: remove.deletionVector}
  # Line order and line ends mean nothing.
  - {codes: [], table: parted, edit: [["0", '(\{"metaData".*)\n((?s).*)', "$2\r\n$1\r\n"]]}
  - {codes: [4202], table: parted, edit: [["0", '\{"metaData"(.*)\n((?s).*)', '$2{"meta\u0044ata"$1'], ["0", '"part":"7"', '"part":"x"']]}

  # Protocol, metadata and schema
  - {codes: [3101], table: plain, edit: [["0", '"minWriterVersion":2', '$0,"writerFeatures":[]']]}
  - {codes: [3101], table: vectors, edit: [["0", '"readerFeatures":\[[^\]]*', '"readerFeatures":[']]}
  - {codes: [3102], table: plain, edit: [["0", '"minWriterVersion":2', '"minWriterVersion":8']]}
  - {codes: [3103], table: vectors, edit: [["0", '"writerFeatures":\[', '$0"future",']]}
  - {codes: [3104], table: inline, edit: [["0", '\{"protocol".*', '{"protocol":{"minReaderVersion":1,"minWriterVersion":2}}']]}
  - {codes: [3104], table: plain, edit: [["1", '$', '{"domainMetadata":{"domain":"a","configuration":"","removed":false}}']]}
  - {codes: [3104], table: plain, edit: [["0", '"configuration":\{', '$0"delta.constraints.c":"id > 0"']]}
  - {codes: [3105], table: vectors, edit: [["0", '"writerFeatures":\[', '$0"icebergCompatV2",']]}
  - {codes: [3106], table: plain, edit: [["0", '"configuration":\{', '$0"delta.enableChangeDataFeed":"true"']]}
  - {codes: [3107, 6602], table: widened, edit: [["0", '"typeWidening"(.*)"typeWidening"', '"typeWidening-preview"$1"typeWidening-preview"']]}
  - {codes: [3108], table: vectors, write: {00000000000000000003.json: '{"protocol":{"minReaderVersion":1,"minWriterVersion":2}}'}}
  - {codes: [3109], table: mapped, edit: [["0", '\{"protocol".*', '{"protocol":{"minReaderVersion":3,"minWriterVersion":7,"readerFeatures":[],"writerFeatures":["columnMapping"]}}']]}
  - {codes: [3201], table: plain, edit: [["0", '"provider":"parquet"', '"provider":"orc"']]}
  - {codes: [3202], unproven: [3202], table: plain, edit: [["0", '"configuration":\{', '$0"delta.appendOnly":"yes"']], at: delta.appendOnly}
  - {codes: [3202], unproven: [3202], table: plain, edit: [["0", '"configuration":\{', '$0"delta.checkpointInterval":"2147483648"']], at: delta.checkpointInterval}
  - {codes: [3202], table: plain, edit: [["0", '"configuration":\{', '$0"delta.parquet.format.version":"2.x"']], at: delta.parquet.format.version}
  - {codes: [3202], unproven: [3202], table: plain, edit: [["0", '"configuration":\{', '$0"delta.deletedFileRetentionDuration":"interval 1 month"']], at: delta.deletedFileRetentionDuration}
  - {codes: [3202], unproven: [3202], table: plain, edit: [["0", '"configuration":\{', '$0"delta.setTransactionRetentionDuration":"7"']], at: delta.setTransactionRetentionDuration}
  - {codes: [], table: plain, edit: [["0", '"configuration":\{', '$0"delta.deletedFileRetentionDuration":"interval 1.5 seconds"']]}
  - {codes: [3203], table: parted, edit: [["0", '\["part"\]', '["part","nope"]']]}
  - {codes: [3204], table: plain, edit: [["0", '"id":"', '"id":"x']]}
  - {codes: [3205], table: "{schema: {id: long}, commits: [create, alter: {add_columns: {n: int}}]}", edit: [["0", '"schemaString"', '"other"']]}
  - {codes: [2202], table: plain, edit: [["0", '"schemaString"', '"other"']], at: metaData.schemaString}
  - {codes: [3301], table: plain, edit: [["0", "'long'", "'bigint'"]]}
  - {codes: [3302], table: "{schema: {id: long, b: long}, commits: [create]}", edit: [["0", "'b'", "'ID'"]]}
  - {codes: [3303], table: ruled, edit: [["1", "step':5", "step':0"]]}
  - {codes: [], table: "{schema: {id: int, old: int}, commits: [append: [[1, 2]], alter: {set_properties: {delta.columnMapping.mode: name}, drop_columns: [old], add_columns: {old: int}}]}"}
  - {codes: [3308], table: "{schema: {a: int}, write: {stats: none}, commits: [append: [1], alter: {set_properties: {delta.columnMapping.mode: name}}]}", edit: [["1", "physicalName':'a", "physicalName':'col-1"]]}
  - {codes: [3304], table: widened, edit: [["1", "'delta.typeChanges'", "'other'"]]}
  - {codes: [3304, 7201], table: "{schema: {id: long}, commits: [{append: [1], write: {stats: none}}, alter: {add_columns: {n: int}}]}", edit: [["1", "'long'", "'date'"]]}
  - {codes: [3305], table: widened, edit: [["1", "'fromType':'integer'", "'fromType':'string'"]]}
  - {codes: [3306], table: "{schema: {id: long}, commits: [append: [1]]}", edit: [["0", "'fields':\\[", "$0{'name':'v','type':{'type':'array','elementType':'void','containsNull':true},'nullable':true,'metadata':{}},"]]}
  - {codes: [3307], table: plain, edit: [["0", "'metadata':\\{", "$0'deep':[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]"]]}
  - {codes: [3303], table: "{schema: {a: int}, commits: [append: [1], alter: {add_columns: {b: int}, add_features: [allowColumnDefaults]}]}", edit: [["1", "('b'.*'metadata':\\{)", "$1'CURRENT_DEFAULT':'1'"]]}
  - {codes: [3401], table: mapped, edit: [["2", "'delta.columnMapping.id':3", "'other':3"]]}
  - {codes: [3402], table: mapped, edit: [["2", "'delta.columnMapping.id':3", "'delta.columnMapping.id':2"]]}
  - {codes: [3403], table: mapped, edit: [["2", 'maxColumnId":"3"', 'maxColumnId":"2"']]}

  # File actions
  - {codes: [4101], table: plain, edit: [["0", '"path":"', '"path":"a b/../']], at: add.path}
  - {codes: [4102], table: plain, edit: [["0", '"path":"', '"path":"../']]}
  - {codes: [4103], table: plain, edit: [["0", '"path":"', '"path":"_hidden/../']]}
  - {codes: [4201], table: parted, edit: [["0", '"part":"7"', ""]], at: add.partitionValues.part}
  - {codes: [4201], table: plain, edit: [["0", '"partitionValues":\{', '$0"id":"1"']]}
  - {codes: [4202], table: parted, edit: [["0", '"part":"7"', '"part":"__HIVE_DEFAULT_PARTITION__"']]}
  - {codes: [4203], table: parted, edit: [["0", '"part":"7"', '"PART":"7"']]}
  - {codes: [4301], table: plain, edit: [["0", "'id':3", "$0,'id':3"]], at: add.stats.maxValues.id}
  - {codes: [4301], table: plain, edit: [["0", '"stats":"\{', '"stats":"']], at: add.stats}
  - {codes: [4301], table: plain, edit: [["0", "'id':1", "'id':'one'"]], at: add.stats.minValues.id}
  - {codes: [4302], table: inline, edit: [["1", "'numRecords':4,", ""]]}
  - {codes: [4302], table: clustered, edit: [["0", '"stats":"', '"other":"']]}
  - {codes: [4303], table: plain, edit: [["0", "'id':1", "'di':1"]]}
  - {codes: [4401], table: inline, edit: [["1", '"storageType":"i"', '"storageType":"x"']]}
  - {codes: [4402], table: vectors, remove: [\.bin]}
  - {codes: [4403], table: vectors, edit: [[\.bin, '(?s-u).$', ""]]}
  - {codes: [4403], table: vectors, edit: [[\.bin, ':0', ";0"]]}
  - {codes: [4404], table: inline, edit: [["1", '"pathOrInlineDv":"\^B', '"pathOrInlineDv":"00']]}
  - {codes: [4405], table: vectors, edit: [["2", '"cardinality":2', '"cardinality":3']]}
  - {codes: [4406, 8101], table: inline, edit: [["1", "'numRecords':4", "'numRecords':3"]]}
  - {codes: [4407], table: vectors, edit: [["0", 'Vectors":"true"', 'Vectors":"false"']]}

  # Checkpoints, compactions and checksums
  - {codes: [5101], table: classic, edit: [[checkpoint.parquet, 'PAR1$', ""]]}
  - {codes: [5102], table: classic, write: {00000000000000000001.checkpoint.0000000001.0000000002.parquet: ""}}
  - {codes: [5103], table: v2, edit: [[checkpoint.*json, '\{"add".*\n', ""]]}
  - {codes: [5103], table: v2, edit: [[checkpoint.*json, '\{"txn".*\n', ""]]}
  - {codes: [5103], table: v2, edit: [[checkpoint.*json, '"configuration":"x"', '"configuration":"y"']]}
  - {codes: [5103], table: classic, edit: [["0", '"configuration":\{', '$0"a":"b"']]}
  - {codes: [8102], table: v2, edit: [[checkpoint.*json, "'minValues':\\{'id':1\\},'maxValues':\\{'id':1", "'maxValues':{'id':0"]]}
  - {codes: [5104], table: v2, edit: [[checkpoint.*json, '\{"checkpointMetadata".*\n', ""]]}
  - {codes: [5105], table: sidecars, remove: [_sidecars]}
  - {codes: [5103, 5106], table: "{schema: {id: long, p: int}, partition_by: [p], commits: [{append: [[1, 2]], then: [checkpoint]}]}", edit: [["0", '"configuration":\{', '$0"delta.checkpoint.writeStatsAsStruct":"true"']]}
  - {codes: [5107], table: "{schema: {id: long}, commits: [append: [1], {delete: id = 1, then: [{checkpoint: {format: v2_json}}]}]}", edit: [[checkpoint.*json, '\{"remove".*\n', ""]]}
  - {codes: [5201], table: classic, write: {_last_checkpoint: ""}}
  - {codes: [5201], table: classic, write: {_last_checkpoint: '{"version":2,"size":5,"tags":{"a":"1","a":"2"}}'}}
  - {codes: [5201], table: classic, edit: [[_last_checkpoint, '"size":', '"size":1']], at: checksum}
  - {codes: [5202], table: classic, write: {_last_checkpoint: '{"version":3,"size":5}'}}
  - {codes: [5203], table: classic, write: {_last_checkpoint: '{"version":2,"size":0}'}}
  - {codes: [5301], table: upkept, edit: [[compacted, '\{"remove".*\n', ""]]}
  - {codes: [5301], table: "{schema: {id: long, p: int}, partition_by: [p], commits: [create, {append: [[1, null]], then: [compact_log]}]}", edit: [[compacted, '"p":null', ""]]}
  - {codes: [5302], table: upkept, edit: [[compacted, '$', '{"commitInfo":{}}']]}
  - {codes: [5401], table: upkept, edit: [[\.crc, '"numFiles"', '"files"']]}
  - {codes: [5401], table: upkept, remove: ["2", compacted]}
  - {codes: [5402], table: upkept, edit: [[\.crc, '"numFiles":1', '"numFiles":2']], at: numFiles}
  - {codes: [5402], table: upkept, edit: [[\.crc, '"path":"', '"path":"x']]}
  - {codes: [5403], table: upkept, edit: [[\.crc, '"metadata":\{"id', '"other":{"id']]}

  # Features
  - {codes: [6101], table: tracked, edit: [["0", ',"baseRowId":0', ""]]}
  - {codes: [6102], table: tracked, edit: [["0", '"baseRowId":0', '"baseRowId":2'], ["0", "Mark':1", "Mark':3"]]}
  - {codes: [6103], table: tracked, edit: [["0", "Mark':1", "Mark':0"]]}
  - {codes: [], table: "{schema: {a: int}, properties: {delta.enableRowTracking: true, delta.checkpoint.writeStatsAsJson: false}, commits: [append: {files: [[[1]], [], [[2]], []]}, {empty: null, then: [checkpoint, clean_log]}]}"}
  - {codes: [6103], table: "{schema: {a: int}, properties: {delta.enableRowTracking: true}, commits: [append: [1, 2]]}", edit: [["0", "Mark':1", "Mark':0"], ["0", '"stats":', '"other":']]}
  - {codes: [6104], table: tracked, edit: [["0", '"defaultRowCommitVersion":0', '"defaultRowCommitVersion":1']]}
  - {codes: [6104], table: tracked, edit: [["2", ',"baseRowId":2', ""]], at: remove.baseRowId}
  - {codes: [6105], table: tracked, edit: [["0", 'RowCommitVersionColumnName":"[^"]*', 'RowCommitVersionColumnName":"id']]}
  - {codes: [6201], table: timed, edit: [["2", '"inCommitTimestamp"', '"other"']]}
  - {codes: [6201], table: timed, edit: [["2", '(.*\n)(.*\n)', "$2$1"]]}
  - {codes: [6202], table: timed, edit: [["2", '"inCommitTimestamp":1', '"inCommitTimestamp":']]}
  - {codes: [6203], table: timed, edit: [["1", 'EnablementVersion":"1"', 'EnablementVersion":"0"']]}
  - {codes: [6204], table: timed, edit: [["1", '"inCommitTimestamp":1', '"inCommitTimestamp":'], ["1", 'Timestamp":"1', 'Timestamp":"']]}
  - {codes: [6301], table: clustered, edit: [["0", '$', '{"domainMetadata":{"domain":"delta.future","configuration":"","removed":false}}']]}
  - {codes: [6302], table: clustered, edit: [["0", "\\['id'\\]", "['nope']"]]}
  - {codes: [6302], table: clustered, edit: [["0", '\{"domainMetadata".*\n', ""]]}
  - {codes: [6401], table: iceberg, edit: [["0", 'nested.ids', "other"]]}
  - {codes: [6402], table: iceberg, edit: [["0", "element':\\d+", "element':99"]]}
  - {codes: [6501, 6502], table: timed, edit: [["1", '\{"protocol".*', '{"protocol":{"minReaderVersion":3,"minWriterVersion":7,"readerFeatures":["catalogManaged"],"writerFeatures":["catalogManaged","inCommitTimestamp"]}}'], ["2", '"commitInfo":\{(.*)\}\}', '"commitInfo":{$1,"txnId":7}}']]}

  # Data files
  - {codes: [7101], table: plain, remove: [\.parquet]}
  - {codes: [7102], table: plain, edit: [["0", '"size":', '"size":1']], at: add.size}
  - {codes: [7103], table: inline, edit: [[\.parquet, 'PAR1$', "PAR2"]]}
  - {codes: [7104], table: "{schema: {id: long}, commits: [append: [1], {overwrite: [2], then: [vacuum]}]}"}
  - {codes: [7201], table: "{schema: {n: int}, commits: [append: [1]]}", edit: [["0", "'integer'", "'long'"]]}
  - {codes: [7201], table: variants, edit: [["0", 'Shredding":"true"', 'Shredding":"false"']]}
  - {codes: [7202], table: "{schema: {a: int, b: int}, properties: {delta.columnMapping.mode: name}, write: {field_ids: shifted}, commits: [append: [[1, 2]]]}"}
  - {codes: [7203], table: "{schema: {t: timestamp}, write: {timestamps: millis}, commits: [append: [2024-01-01]]}"}
  - {codes: [7204], table: bare, edit: [["0", "\\{'name':'id'.*?\\}\\},", ""]]}
  - {codes: [7205], table: "{schema: {a: int}, properties: {delta.columnMapping.mode: name}, write: {field_ids: none}, commits: [append: [1]]}"}
  # Stored values that read as null.
  - {codes: [7206], table: bare, edit: [["0", "'name':'id'", "'name':'a'"], ["0", "'s'", "'b'"]], at: .parquet}
  - {codes: [7206], table: bare, edit: [["0", "'s'", "'b'"]]}
  - {codes: [7206], table: bare, edit: [["0", "'n'", "'m'"]], at: ".parquet, s"}
  - {codes: [7206], table: bare, edit: [["0", "'n'", "'N'"]], at: s.N}
  - {codes: [7206], table: parted, edit: [["0", "'name':'id'", "'name':'a'"]]}
  - {codes: [7206], table: "{schema: {a: int}, properties: {delta.columnMapping.mode: name}, commits: [append: [1]]}", edit: [["0", 'mode":"name', 'mode":"none']]}
  - {codes: [7206], table: "{schema: {a: int}, properties: {delta.columnMapping.mode: name}, commits: [create, {append: [1], then: [{checkpoint: {format: v2_json}}, clean_log]}]}", edit: [[checkpoint.*json, "physicalName':'", "${0}x"]]}
  - {codes: [], table: "{schema: {a: int, s: 'struct<n int>'}, properties: {delta.columnMapping.mode: name}, commits: [append: [[1, [2]]], alter: {add_columns: {b: int}}, alter: {drop_columns: [a, s]}]}"}
  - {codes: [], table: "{schema: {a: int}, properties: {delta.columnMapping.mode: id}, commits: [append: [1], alter: {add_columns: {b: int}}, {alter: {drop_columns: [a]}, then: [checkpoint, clean_log]}]}"}
  - {codes: [3311], table: "{schema: {a: int}, commits: [append: [1], alter: {add_columns: {b: int}}]}", edit: [["1", "'a'", "'c'"]]}
  - {codes: [], table: "{schema: {a: int, p: int}, partition_by: [p], commits: [append: [[1, 2]]]}", edit: [["0", "\\{'name':'a'.*?\\}\\},", ""]]}
  # A timestamp's UTC flag.
  - {codes: [7207], table: "{schema: {m: 'map<int, array<struct<t timestamp>>>', n: timestamp_ntz}, commits: [append: [{m: {1: [[2024-01-01]]}}]]}", edit: [["0", "'type':'timestamp'", "'type':'timestamp_ntz'"]], at: m.value.element.t}
  - {codes: [7207], table: "{schema: {t: timestamp, n: timestamp_ntz}, write: {timestamps: millis}, commits: [append: [{t: 2024-01-01}]]}", edit: [["0", "'type':'timestamp'", "'type':'timestamp_ntz'"]]}
  - {codes: [], table: "{schema: {t: timestamp, n: timestamp_ntz}, write: {timestamps: int96}, commits: [append: [{t: 2024-01-01}]]}", edit: [["0", "'type':'timestamp'", "'type':'timestamp_ntz'"]]}
  - {codes: [7208], table: "{schema: {t: array<timestamp_ntz>}, commits: [append: [[[2024-01-01]]]]}", edit: [["0", "'timestamp_ntz'", "'timestamp'"]], at: t.element}

  # Statistics: each wrong bound is one step past the last that is allowed.
  - {codes: [8101], table: plain, edit: [["0", "'numRecords':3", "'numRecords':4"]]}
  - {codes: [8101], table: "{schema: {a: int}, commits: [append: [1, 2, 3], analyze]}", edit: [["0", "'numRecords':3", "'numRecords':1"]]}
  - {codes: [8102], table: plain, edit: [["0", "'id':1", "'id':2"]], at: add.stats.minValues.id}
  - {codes: [8102], table: typed, edit: [["0", '890\.12', "890.11"]], at: add.stats.maxValues.d}
  - {codes: [8102], table: typed, edit: [["0", '00\.001Z', "00.000Z"]], at: maxValues.t}
  - {codes: [8102], table: typed, edit: [["0", "'f':1.5", "'f':1.4999999999999998"]]}
  - {codes: [8102], table: typed, edit: [["0", "abcd", "abcc"]]}
  - {codes: [8107], table: "{schema: {d: date}, write: {calendar: hybrid}, commits: [append: [1582-10-04]]}", edit: [["0", "1582-10-04", "1582-10-14"], ["0", "1582-10-04", "1582-10-14"]], at: minValues.d}
  - {codes: [8106], table: typed, edit: [["0", "abcd", "abc"]], at: maxValues.text}
  - {codes: [4301, 8106], unproven: [4301], table: typed, edit: [["0", "abcd", "a"]]}
  - {codes: [8102], table: typed, edit: [["0", "'abcd'", "''"], ["0", "'ab'", "''"]]}
  - {codes: [], table: typed, edit: [["0", "abcd", "abd"], ["0", "'ab'", "'a'"]]}
  - {codes: [8102], table: typed, edit: [["0", "'ab'", "'ab '"]], at: minValues.text}
  - {codes: [8102], table: typed, edit: [["0", '00\.001Z', "00.001998Z"]], at: maxValues.t}
  - {codes: [8102], table: typed, edit: [["0", '2024(.*)2024', "+10000${1}+10000"]], at: minValues.t}
  - {codes: [], table: typed, edit: [["0", '2024(.*)2024', "2024${1}+10000"]]}
  - {codes: [8102], table: "{schema: {f: double}, commits: [append: [1.0, NaN]], write: {nan_stats: text}}", edit: [["0", "'f':1.0", "'f':'NaN'"]], at: minValues.f}
  # The shortest text of a float bounds it only in a file that holds floats.
  - {codes: [8102], table: "{schema: {f: double}, properties: {delta.enableTypeWidening: true}, commits: [append: [1.0, 1.100000023841858]]}", edit: [["0", '1\.100000023841858', "1.1"]]}
  - {codes: [], table: "{schema: {s: 'struct<f float>'}, properties: {delta.enableTypeWidening: true}, write: {float_stats: shortest}, commits: [append: [[[1.1]]], alter: {change_type: {s.f: double}}]}"}
  # The variants {"$['a']": 199} and {"$['a']": 200}.
  - {codes: [8102], table: variants, edit: [["0", "'numRecords':2", "$0,'maxValues':{'v':'0rAf8bWhT8cTu=O0009j-@D8t'}"]]}
  - {codes: [], table: variants, edit: [["0", "'numRecords':2", "$0,'maxValues':{'v':'0rAf8bWhT8cTu=O0009j:n=hu'}"]]}
  - {codes: [8103], table: plain, edit: [["0", "'name':1", "'name':0"]]}
  - {codes: [8103], table: typed, edit: [["0", "('nullCount'.*'n':)1", "${1}0"]], at: nullCount.s.n}
  - {codes: [8104], table: inline, edit: [["1", "'tightBounds':false", "'tightBounds':true"]]}
  # A restore brings back the greatest value, with no vector and with a smaller one.
  - {codes: [8102], table: "{schema: {id: int}, properties: {delta.enableDeletionVectors: true}, commits: [append: [1, 2, 3], delete: id = 3, restore: 0]}", edit: [["2", "'id':3", "'id':2"]]}
  - {codes: [8102], table: "{schema: {id: int}, properties: {delta.enableDeletionVectors: true}, commits: [append: [1, 2, 3], delete: id = 1, delete: id = 3, restore: 1]}", edit: [["3", "'id':3", "'id':2"]]}
  - {codes: [8105], table: plain, edit: [["0", "'id':3", "'id':9"]]}

  # Rows
  - {codes: [8201], table: plain, edit: [["0", "('string','nullable':)true", "${1}false"]], at: "row 2, name"}
  - {codes: [8201], table: "{schema: {a: array<int>}, commits: [append: [[[1]], [[2, null]]], alter: {add_columns: {b: int}}]}", edit: [["1", "'containsNull':true", "'containsNull':false"]], at: "row 1, a.element"}
  - {codes: [8202], table: ruled, edit: [["1", "n < 5", "n < 2"]], at: row 1}
  - {codes: [8203], table: ruled, edit: [["0", 'n \* 2', "n + 1"]], at: "row 1, twice"}
  - {codes: [8204], table: ruled, edit: [["0", "Mark':15", "Mark':10"]]}
  - {codes: [8205], table: ruled, edit: [["1", "n < 5", "my_function(n)"]]}
  - {codes: [8206], table: ruled, edit: [["1", "n < 5", "gone < 5"]]}

  # Changes
  - {codes: [9101], table: feed, edit: [[_change_data, "update_preimage", "update_pre_mage"]]}
  - {codes: [9102], table: feed, edit: [[_change_data, '(?-u)\x0b\x00\x00\x00', "\f\0\0\0"]]}
  - {codes: [9102], table: feed, edit: [["1", '\{"remove".*\n', ""]]}
  - {codes: [9103], table: feed, edit: [["1", '\{"cdc".*\n', ""]]}
  - {codes: [9103], table: merged, edit: [["1", '(\{"cdc".*\n)+', ""]]}
  - {codes: [9103], table: merged, edit: [["1", '(\{"cdc".*\n)+', ""], ["1", '"operation":', '"operationMetrics":{"numTargetRowsUpdated":"0","numTargetRowsCopied":"1"},$0']]}
  - {codes: [], table: merged, edit: [["1", '(\{"cdc".*\n)+', ""], ["1", '"operation":', '"operationMetrics":{"numTargetRowsUpdated":"0","numTargetRowsCopied":"0"},$0']]}
  - {codes: [], table: merged, edit: [["1", '(\{"cdc".*\n)+', ""], ["1", '"operation":', '"operationMetrics":{"num_target_rows_updated":0,"num_target_rows_copied":0},$0']]}
  - {codes: [9104], table: feed, edit: [["1", '"dataChange":false', '"dataChange":true']]}
  - {codes: [9201], table: plain, edit: [["1", '"dataChange":true', '"dataChange":false']]}
  - {codes: [9201], table: "{schema: {n: int}, commits: [append: [1], overwrite: [2]]}", edit: [["1", '"dataChange":true((?s).*)"dataChange":true', '"dataChange":false$1"dataChange":false']]}
  - {codes: [9201], table: unmapped, edit: [[\.parquet, '(?-u)\x87\xd6\x12\x00', "\f\0\0\0"]]}
  - {codes: [], table: "{schema: {a: int, b: int}, properties: {delta.columnMapping.mode: name}, commits: [append: [[1, 2]], alter: {drop_features: [columnMapping], drop_columns: [a]}]}"}
  - {codes: [], table: "{schema: {a: int, b: int}, properties: {delta.columnMapping.mode: name}, commits: [append: [[1, 2]], alter: {drop_features: [columnMapping], rename_columns: {a: b, b: a}}]}"}
  - {codes: [], table: "{schema: {a: 'array<struct<v variant not null>>', s: 'struct<v variant not null>'}, commits: [append: [[[null], null]]]}"}
  - {codes: [], table: "{schema: {a: int, b: float}, partition_by: [b], properties: {delta.enableTypeWidening: true, delta.columnMapping.mode: name}, commits: [append: [[1, 1.1]], alter: {change_type: {b: double, a: long}, rename_columns: {a: z}}]}"}

  # Features that are not ratified.
  - {codes: [6602], table: preview, edit: [["1", ",'tableVersion':1", ""]]}
  - {codes: [3305], table: preview, edit: [["1", "'tableVersion':1", "'tableVersion':'one'"]]}
  - {codes: [], table: "{schema: {id: int}, features: [variantShredding-preview], properties: {delta.enableVariantShredding: true}, commits: [append: [1]]}"}
  - {codes: [6603], table: protected, remove: [checkpoint]}
  - {codes: [6603], table: protected, remove: [checkpoint], edit: [["1", 'BeforeVersion":"1"', 'BeforeVersion":"0"']], at: BeforeVersion}
  - {codes: [6604], table: protected, edit: [["2", 'BeforeVersion":"1"', 'BeforeVersion":"0"']]}
  - {codes: [], table: protected, remove: ["0"], edit: [["2", 'BeforeVersion":"1"', 'BeforeVersion":"0"']]}
  - {codes: [3202, 6604], table: protected, edit: [["2", 'BeforeVersion":"1"', 'BeforeVersion":"soon"']]}
  - {codes: [6605], table: materialized, edit: [["0", '"part":"7"', '"part":"8"']], at: part}
  - {codes: [6605], table: materialized, edit: [["0", '"part":"7"', '"part":null']], at: part}
  - {codes: [6605], table: materialized, edit: [["0", '"t":"[^"]*"', '"t":"2024-01-31T10:30:00Z"']]}
  - {codes: [], table: materialized, edit: [["0", '"t":"[^"]*"', '"t":"2024-01-31 10:30:00"']]}
  - {codes: [6605], table: parted, edit: [["0", '"minWriterVersion":2', '"minWriterVersion":7,"writerFeatures":["materializePartitionColumns"]']], at: part}
  - {codes: [], table: "{schema: {id: long, part: int}, partition_by: [part], commits: [append: [[1, 7]]]}", edit: [["0", '"minWriterVersion":2', '"minWriterVersion":7,"writerFeatures":["materializePartitionColumns"]'], ["0", '"WRITE"', '"CLONE"']]}
  - {codes: [6601], table: plain, edit: [["0", '"minWriterVersion":2', '"minWriterVersion":7,"writerFeatures":["collations-preview"]']]}
  - {codes: [3103], table: plain, edit: [["0", '"minWriterVersion":2', '"minWriterVersion":7,"writerFeatures":["coordinatedCommits-preview"]']], write: {00000000000000000003.crc: "{}"}}
  - {codes: [3103, 5401], table: plain, edit: [["0", '"minWriterVersion":2', '"minWriterVersion":7,"writerFeatures":["icebergCompatV3"]']], write: {00000000000000000003.crc: "{}"}}

  # Types that are known only by name leave the rest of a table checked.
  - {codes: [6601], table: shapes, edit: [["0", "vacuumProtocolCheck(.*)vacuumProtocolCheck", "geospatial${1}geospatial"], ["0", "binary(.*)binary", "geometry(OGC:CRS84)${1}geography(OGC:CRS84, spherical)"]]}
  - {codes: [6601, 8101], table: shapes, edit: [["0", "vacuumProtocolCheck(.*)vacuumProtocolCheck", "geospatial${1}geospatial"], ["0", "binary(.*)binary", "geometry(OGC:CRS84)${1}geography(OGC:CRS84, spherical)"], ["0", "'numRecords':2", "'numRecords':3"]]}
  - {codes: [6601, 8102], table: shapes, edit: [["0", "vacuumProtocolCheck(.*)vacuumProtocolCheck", "geospatial${1}geospatial"], ["0", "binary(.*)binary", "geometry(OGC:CRS84)${1}geography(OGC:CRS84, spherical)"], ["0", "'maxValues':\\{'id':2", "'maxValues':{'id':1"]]}
  - {codes: [3104], table: shapes, edit: [["0", "'binary'", "'geometry(OGC:CRS84)'"]]}
  - {codes: [6601, 8205], table: times, edit: [["0", "vacuumProtocolCheck(.*)vacuumProtocolCheck", "timestampNanos${1}timestampNanos"], ["0", "(type':'timestamp)(.*type':'timestamp)", "${1}_nanos${2}_nanos"], ["0", '"p":"[^"]*"', '"p":"2024-01-31T09:30:00.123456789Z"']]}
  - {codes: [6601, 8201, 8205], table: times, edit: [["0", "vacuumProtocolCheck(.*)vacuumProtocolCheck", "timestampNanos${1}timestampNanos"], ["0", "(type':'timestamp)(.*type':'timestamp)", "${1}_nanos${2}_nanos"], ["0", '"p":"[^"]*"', '"p":null']]}
  - {codes: [6601], table: collated, edit: [["0", "'nullCount'", "'statsWithCollation':{'spark.UTF8_LCASE.75.1':{'minValues':{'name':'a'},'maxValues':{'name':'B'}}},'nullCount'"]]}
  - {codes: [8205], table: collated, edit: [["0", '"configuration":\{', '"configuration":{"delta.constraints.c":"name = lower(name)"']]}
