description: One commit of a million adds, with no data files, for timing how fast a reader lists a table.
schema: {id: long, day: date, name: string}
partition_by: [day]
write: {data_files: false}
commits:
  - append:
      generate:
        count: 1000000
        rows_per_file: 1
        columns: {id: i, day: "date_add(DATE '2020-01-01', CAST(i DIV 1000 AS int))", name: "'name-' || i"}
    expect: {files: 1000000}
invalid: FAILED_READ_FILE
