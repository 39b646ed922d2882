description: Two thousand commits of ten rows, with a checkpoint every hundred.
vars:
  commits: 2000
schema: {id: long, name: string}
properties:
  delta.checkpointInterval: 100
commits:
  - repeat:
      times: "{{ commits }}"
      commits:
        - append: {generate: {count: 10, start: "{{ n * 10 }}", columns: {id: i, name: "'name-' || i"}}}
