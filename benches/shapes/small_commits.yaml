description: A thousand small commits, of which every second appends a file and the others do one kind of work.
vars:
  # More than 700 are past the limit of a file, unless the matrix is cut down.
  rounds: 500
matrix:
  work:
    - {name: equality, partition_by: [], has_features: false}
    - {name: vectors, partition_by: [], has_features: true}
    - {name: range, partition_by: [], has_features: false}
    - {name: list, partition_by: [], has_features: true}
    - {name: string, partition_by: [], has_features: false}
    - {name: prefix, partition_by: [], has_features: false}
    - {name: scattered, partition_by: [], has_features: false}
    - {name: large_files, partition_by: [], has_features: true}
    - {name: partition, partition_by: [part], has_features: false}
    - {name: merge, partition_by: [], has_features: true}
    - {name: by_source, partition_by: [], has_features: false}
    - {name: dynamic, partition_by: [part], has_features: false}
    - {name: optimize, partition_by: [part], has_features: false}
    - {name: upkeep, partition_by: [], has_features: true}
    - {name: restore, partition_by: [], has_features: false}
    - {name: refusal, partition_by: [], has_features: true}
schema: {id: long, name: string, part: int, amount: long}
partition_by: "{{ work.partition_by }}"
properties:
  delta.constraints.positive: amount >= 0
  delta.enableDeletionVectors: "{{ work.has_features }}"
  delta.enableChangeDataFeed: "{{ work.has_features }}"
  delta.enableRowTracking: "{{ work.has_features }}"
commits:
  - repeat:
      times: "{{ rounds }}"
      commits:
        - append:
            generate:
              count: "{{ 100 if work.name == 'large_files' else 2 }}"
              start: "{{ 100 * n }}"
              columns: {id: i, name: "'name-' || i || '.'", part: i DIV 100, amount: i * 104729 % 1000003}
        - when: "{{ work.name == 'equality' }}"
          delete: "id = {{ 100 * n }}"
        - when: "{{ work.name == 'vectors' }}"
          delete: "id = {{ 100 * n }}"
        - when: "{{ work.name == 'range' }}"
          delete: "id BETWEEN {{ 100 * n - 5 }} AND {{ 100 * n }}"
        - when: "{{ work.name == 'list' }}"
          delete: "id IN ({{ 100 * n }}, {{ 50 * n + 1 }})"
        - when: "{{ work.name == 'string' }}"
          update: {where: "name = 'name-{{ 100 * n }}.'", set: {amount: amount + 1}}
        - when: "{{ work.name == 'prefix' }}"
          delete: "name LIKE 'name-{{ 100 * n }}.%'"
        - when: "{{ work.name == 'scattered' }}"
          delete: "amount = {{ 100 * n * 104729 % 1000003 }}"
        - when: "{{ work.name == 'large_files' }}"
          delete: "id = {{ 50 * n + 7 }}"
        - when: "{{ work.name == 'partition' }}"
          delete: "id % 2 = 0 AND part = {{ n }}"
        - when: "{{ work.name == 'merge' }}"
          merge: {key: [id], rows: [["{{ 100 * n }}", new, 0, 0]]}
        - when: "{{ work.name == 'by_source' }}"
          merge: {key: [id], rows: [], when_not_matched_by_source: [{do: delete, where: "id = {{ 100 * n }}"}]}
        - when: "{{ work.name == 'dynamic' }}"
          overwrite: {dynamic: true, rows: [[0, new, "{{ n }}", 0]]}
        - when: "{{ work.name == 'optimize' }}"
          optimize: {}
        - when: "{{ work.name == 'upkeep' }}"
          delete: "id = {{ 100 * n }}"
          txn: [{app: job, version: "{{ n }}"}]
          domains: {progress: "{{ n }}"}
          then: [checksum, vacuum]
        - when: "{{ work.name == 'restore' }}"
          restore: "{{ 2 * n }}"
        - when: "{{ work.name == 'refusal' }}"
          empty:
          refuses: [{append: [[0, bad, 0, -1]]}]
          expect: {count: "{{ 2 * n + 2 }}"}
