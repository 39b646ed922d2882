# Faults whose advice is followed. `fault` is a case as in faults.yaml. `leaves` has each action for which the first
# report must give commands, with the ids that the table has once it is valid again. `only` names the one engine that
# can follow the advice, and `folder` is another name for the table's folder.
tables:
  cities: |
    schema: {id: long, city: string}
    partition_by: [city]
    commits: [append: [[1, Oslo], [2, Lima]], append: [[3, Oslo], [4, Oslo]], append: [[5, Lima]]]
  awkward: |
    schema: {"my id": long, "o'clock": string, day: date}
    partition_by: ["o'clock", day]
    properties: {delta.columnMapping.mode: name}
    commits:
      - append: [[1, "it's 100% a\\b ${x} \"é\"", 2024-01-31], [2, "a b", 2024-01-31], [3, "a%20b", null]]
      - append: [[4, "it's 100% a\\b ${x} \"é\"", 2024-01-31]]
  escaped: |
    schema: {id: long, p: string}
    partition_by: [p]
    commits: [append: [[1, "a b"], [2, "50%"], [3, "é:x"]], append: [[4, "a b"]]]
  three: |
    schema: {id: long, n: int}
    write: {compression: none, dictionary: false}
    commits: [append: [[1, 10], [2, null]], append: [[3, 30], [4, 40]], append: [[5, 50]]]
  guarded: |
    schema: {id: long}
    properties: {delta.appendOnly: true}
    commits: [append: [1], append: [2], append: [3]]
  overwritten: |
    schema: {id: long}
    properties: {delta.logRetentionDuration: interval 60 days, delta.enableExpiredLogCleanup: false}
    commits: [append: [1, 2], overwrite: [3]]
  checked: |
    schema: {id: long}
    commits: [append: [1, 2, 3], alter: {add_constraints: {small: id < 5}}]

cases:
  # Files that cannot be read
  - {leaves: {restore: [1, 2], drop_files: [1, 2, 5]}, fault: {codes: [7101], table: cities, remove: ["@1"]}}
  - {leaves: {restore: [1, 2], drop_files: [1, 2, 5]}, fault: {codes: [7103], table: three, edit: [["@1", 'PAR1$', PAR2]]}}
  - {leaves: {restore: [1, 2], drop_files: [1, 2, 5]}, fault: {codes: [7102, 7103], table: three, edit: [["@1", '(?s-u).{40}$', ""]]}}
  - leaves: {correct_sizes: [1, 2, 3, 4], restore: [1, 2, 3], drop_files: [1, 2, 3]}
    fault: {codes: [7102], table: escaped, edit: [["1", '"size":', '"size":1']]}
  - {leaves: {drop_files: [3, 4, 5]}, fault: {codes: [7101], table: three, remove: ["@0"]}}
  - {leaves: {restore: [1], drop_files: [1, 3]}, fault: {codes: [7101], table: guarded, remove: ["@1"]}}
  - {leaves: {restore: [1, 2, 3], drop_files: [1, 2, 3]}, fault: {codes: [7103], table: escaped, edit: [["@1", 'PAR1$', PAR2]]}}
  - leaves: {restore: [1, 2, 3], drop_files: [1, 2, 3]}
    folder: "it's a `t` \"é\" $x"
    fault: {codes: [7103], table: awkward, edit: [["@1", 'PAR1$', PAR2]]}
  - {leaves: {restore: [1, 2, 3, 4], drop_files: []}, fault: {codes: [4402], table: vectors, remove: [\.bin]}}
  - leaves: {restore: [1], drop_files: []}
    fault:
      codes: [3304, 7201]
      table: "{schema: {id: long, n: long}, write: {stats: none}, commits: [append: [[1, 1]], alter: {add_columns: {m: int}}]}"
      edit: [["1", "('n','type':)'long'", "$1'date'"]]
  - leaves: {restore: [1], drop_files: [1]}
    only: spark
    fault:
      codes: [7101]
      table: "{schema: {id: long}, properties: {delta.enableRowTracking: true}, commits: [append: [1], append: [2]]}"
      remove: ["@1"]

  # Statistics. An engine that trusted these while it rewrote the file would change its rows.
  - {leaves: {rewrite: [1, 2, 3, 4, 5]}, fault: {codes: [8102], table: cities, edit: [["1", "'id':4", "'id':3"]]}}
  - {leaves: {rewrite: [1, 2, 3, 4, 5]}, fault: {codes: [8103], table: three, edit: [["0", "'n':1\\}", "'n':2}"]]}}
  - {leaves: {rewrite: [1, 2, 3, 4, 5]}, fault: {codes: [8101], table: three, edit: [["1", "'numRecords':2", "'numRecords':0"]]}}
  - {leaves: {rewrite: [1, 2, 3, 4, 5]}, only: spark, fault: {codes: [4301], table: three, edit: [["1", "'minValues'", "minValues"]]}}
  - {leaves: {rewrite: [1, 2, 3]}, fault: {codes: [8102], table: guarded, edit: [["2", "'id':3", "'id':9"], ["2", "'id':3", "'id':9"]]}}
  - {leaves: {rewrite: [1, 2, 3, 4]}, fault: {codes: [8102], table: awkward, edit: [["1", "':4", "':9"], ["1", "':4", "':9"]]}}
  - {leaves: {rewrite: [1, 2, 3]}, fault: {codes: [8104], table: inline, edit: [["1", "'tightBounds':false", "'tightBounds':true"]]}}
  - {leaves: {rewrite: [1]}, only: spark, fault: {codes: [8101], table: clustered, edit: [["0", "'numRecords':1", "'numRecords':2"]]}}
  - {leaves: {rewrite: [1, 2, 4]}, only: spark, fault: {codes: [8102], table: tracked, edit: [["0", "'id':2", "'id':1"]]}}
  - {leaves: {rewrite: [1, 2, 3]}, fault: {codes: [4302], table: inline, edit: [["1", "'numRecords':4,", ""]]}}
  - leaves: {rewrite: [1]}
    fault: {codes: [8106], table: "{schema: {id: long, s: string}, commits: [append: [[1, abcd]]]}", edit: [["0", "('maxValues.*)abcd", "${1}abc"], ["0", "abcd", "ab"]]}
  - leaves: {rewrite: [1, 2]}
    only: spark
    fault: {codes: [8108], table: "{schema: {id: long, f: double}, write: {nan_stats: text}, commits: [append: [[1, 1.5], [2, NaN]]]}", edit: [["0", "'f':'NaN'", "'f':1.5"]]}
  - leaves: {rewrite: [1, 2]}
    fault:
      codes: [7301]
      table: "{schema: {id: long, n: int}, write: {compression: none, dictionary: false, stats: none}, commits: [append: [[1, 40], [2, 40]]]}"
      edit: [["@0", '(?-u)(\x28\x00\x00\x00){2}', "(\0\0\0)\0\0\0"]]

  # Rows and definitions
  - {leaves: {drop_rule: [1, 2, 3], delete_rows: [1, 2]}, fault: {codes: [8202], table: checked, edit: [["1", "id < 5", "id < 3"]]}}
  - leaves: {drop_rule: [1, 2, 3, 4, 5], drop_files: [3, 4, 5]}
    fault: {codes: [8201], table: three, edit: [["0", "('integer','nullable':)true", "${1}false"]]}
  - leaves: {restore: [1]}
    fault: {codes: [3311], table: "{schema: {id: long, a: int}, commits: [append: [[1, 1]], alter: {add_columns: {b: int}}]}", edit: [["1", "'a'", "'c'"]]}
  - {leaves: {copy_table: [1, 2, 4]}, only: spark, fault: {codes: [6101], table: tracked, edit: [["0", ',"baseRowId":0', ""]]}}
  - {leaves: {copy_table: [10, 15]}, only: spark, fault: {codes: [8204], table: ruled, edit: [["1", "Mark':15", "Mark':10"]]}}
  - {leaves: {copy_table: [10, 15]}, only: spark, fault: {codes: [8203], table: ruled, edit: [["0", 'n \* 2', "n + 1"], ["1", 'n \* 2', "n + 1"]]}}

  # The log's files
  - {leaves: {set_aside: [1, 2, 3, 4]}, fault: {codes: [5101], table: classic, edit: [[checkpoint.parquet, 'PAR1$', ""]]}}
  - {leaves: {set_aside: [1, 2]}, fault: {codes: [5105], table: sidecars, remove: [_sidecars]}}
  - {leaves: {set_aside: [1, 2]}, fault: {codes: [5101], table: sidecars, edit: [[_sidecars, 'PAR1$', PAR2]]}}
  - {leaves: {set_aside: [1, 2, 3, 4]}, fault: {codes: [5202], table: classic, write: {_last_checkpoint: '{"version":3,"size":5}'}}}
  - {leaves: {set_aside: [2]}, fault: {codes: [5301], table: upkept, edit: [[compacted, '\{"remove".*\n', ""]]}}
  - {leaves: {set_aside: [2]}, fault: {codes: [5402], table: upkept, edit: [[\.crc, '"numFiles":1', '"numFiles":2']]}}
  - {leaves: {set_aside: [1, 3, 4], clean_up_log: [1, 2, 3, 4]}, fault: {codes: [5103], table: classic, edit: [["1", '\{"add".*\n', ""]]}}
  - {leaves: {cut_log: [1, 2]}, fault: {codes: [2201], table: three, edit: [["1", '(?s).{20}$', ""]]}}
  - {leaves: {cut_log: [1, 2]}, fault: {codes: [2102], table: three, remove: ["1"]}}

  # History
  - {leaves: {clean_up_log: [1, 2, 3, 4]}, fault: {codes: [2102], table: classic, remove: ["1"]}}
  - {leaves: {set_aside: [3], clean_up_log: [3]}, fault: {codes: [8102], table: overwritten, edit: [["0", "'id':2", "'id':1"]]}}
  - {leaves: {clean_up_log: [3]}, fault: {codes: [2307], table: overwritten, edit: [["1", '("remove".*"size":)', "${1}1"]]}}
  - {leaves: {restore: [1, 2], clean_up_log: []}, fault: {codes: [9102], table: feed, edit: [["1", '\{"add".*\n', ""]]}}
  - leaves: {restore: [1], clean_up_log: [2]}
    fault:
      codes: [9201]
      table: "{schema: {id: long}, commits: [append: [1], overwrite: [2]]}"
      edit: [["1", '"dataChange":true((?s).*)"dataChange":true', '"dataChange":false$1"dataChange":false']]
