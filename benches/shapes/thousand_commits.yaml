description: A hundred thousand adds over a thousand commits with no checkpoint, for timing log replay.
schema: {id: long, name: string}
commits:
  - repeat:
      times: 1000
      commits:
        - append:
            generate: {count: 100, start: "{{ n * 100 }}", rows_per_file: 1, columns: {id: i, name: "'name-' || i"}}
  - empty:
    expect: {files: 100000}
