description: Orders come in, one is corrected, one moves to another day, and a day's last order is cancelled.
schema:
  id: long not null
  day: date not null
  amount: decimal(10,2) not null
properties:
  delta.enableChangeDataFeed: true
commits:
  - append:
      - [1, 2024-03-01, 10.00]
      - [2, 2024-03-01, 2.50]
    at: 2024-03-01T18:00:00Z
  - append: [[3, 2024-03-02, 7.00]]
    after: 1d
  - update: {set: {amount: 3.00}, where: id = 2}
    after: 1h
  - update: {set: {day: "DATE '2024-03-03'"}, where: id = 1}
    after: 1d
  - delete: id = 3
    after: 1h
  - optimize:
    after: 1h
