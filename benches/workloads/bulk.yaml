description: Twenty million rows of six columns in sixteen partitions, from four appends.
vars:
  rows: 5000000
schema: {id: long, bucket: int, name: string, amount: double, flag: boolean, at: timestamp}
partition_by: [bucket]
versions: latest
commits:
  - repeat:
      times: 4
      commits:
        - append:
            generate:
              count: "{{ rows }}"
              start: "{{ n * rows }}"
              columns:
                id: i
                bucket: i % 16
                name: "'user-' || (i * 7919 % 100003)"
                amount: i * 31 % 1000003 / 100
                flag: i % 3 = 0
                at: timestamp_micros(1704067200000000 + i * 1000)
