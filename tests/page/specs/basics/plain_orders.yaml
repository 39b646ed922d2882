description: Text such as </script><img src=x> stays text.
schema: {id: long, city: string}
commits:
  - append: [[1, Oslo], [2, Lima]]
  - append: [[3, Pune]]
live:
  - {name: delete_meets_optimize, engine: {delete: id = 2}, meanwhile: [optimize]}
