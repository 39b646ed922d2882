# The outcomes of whole runs. `scripts/findings confirm --record` refreshes them.
plain:
  reader:
    spark: {version: 4.2.0 with Delta 4.4.0, tables: 1323, pass: 5838, unsupported: 0, skipped: 0, wrong: 44, error: 34, crash: 1, advisory: 41}
    kernel-java: {version: 4.4.0, tables: 1227, pass: 5047, unsupported: 156, skipped: 0, wrong: 91, error: 112, crash: 9, advisory: 112}
    deltalake: {version: 1.1.5, tables: 1322, pass: 5494, unsupported: 60, skipped: 0, wrong: 65, error: 86, crash: 11, advisory: 77}
    delta-rs: {version: 1.8.0, tables: 1322, pass: 5303, unsupported: 304, skipped: 0, wrong: 72, error: 37, crash: 0, advisory: 74}
    duckdb: {version: 1.5.5, tables: 1322, pass: 3787, unsupported: 1603, skipped: 0, wrong: 185, error: 137, crash: 4, advisory: 94}
    polars: {version: 2.2.0, tables: 1322, pass: 3237, unsupported: 2377, skipped: 0, wrong: 32, error: 68, crash: 2, advisory: 55}
    daft: {version: 0.7.26, tables: 1227, pass: 3346, unsupported: 1857, skipped: 0, wrong: 85, error: 107, crash: 20, advisory: 81}
    sail: {version: 0.7.2, tables: 1322, pass: 4020, unsupported: 1419, skipped: 0, wrong: 148, error: 127, crash: 2, advisory: 118}
    clickhouse: {version: 26.12.1.1, tables: 1227, pass: 3630, unsupported: 1500, skipped: 0, wrong: 189, error: 96, crash: 0, advisory: 83}
    trino: {version: '434', tables: 1227, pass: 3758, unsupported: 1189, skipped: 0, wrong: 126, error: 312, crash: 30, advisory: 118}
  writer:
    spark: {version: 4.2.0 with Delta 4.4.0, tables: 1099, pass: 3833, unsupported: 2, skipped: 10, wrong: 3, error: 24, crash: 0, advisory: 23}
    kernel-java: {version: 4.4.0, tables: 1419, pass: 5741, unsupported: 2943, skipped: 269, wrong: 261, error: 69, crash: 0, advisory: 46}
    delta-rs: {version: 1.8.0, tables: 1322, pass: 7203, unsupported: 1116, skipped: 270, wrong: 72, error: 26, crash: 1, advisory: 30}
    duckdb: {version: 1.5.5, tables: 1322, pass: 3082, unsupported: 4261, skipped: 267, wrong: 127, error: 124, crash: 516, advisory: 42}
    polars: {version: 2.2.0, tables: 1324, pass: 4750, unsupported: 3479, skipped: 267, wrong: 44, error: 97, crash: 5, advisory: 33}
    daft: {version: 0.7.26, tables: 1322, pass: 3998, unsupported: 3744, skipped: 267, wrong: 388, error: 136, crash: 1, advisory: 25}
    sail: {version: 0.7.2, tables: 1322, pass: 5791, unsupported: 2312, skipped: 267, wrong: 159, error: 128, crash: 1, advisory: 66}
    clickhouse: {version: 26.12.1.1, tables: 1322, pass: 3540, unsupported: 4433, skipped: 267, wrong: 229, error: 35, crash: 0, advisory: 41}
  live:
    deltalake: {version: 1.1.5, tables: 450, pass: 1205, unsupported: 2399, skipped: 46, wrong: 34, error: 37, crash: 0, advisory: 37}
    delta-rs: {version: 1.8.0, tables: 450, pass: 2999, unsupported: 328, skipped: 192, wrong: 118, error: 84, crash: 0, advisory: 85}
    duckdb: {version: 1.5.5, tables: 396, pass: 1638, unsupported: 1575, skipped: 151, wrong: 32, error: 84, crash: 14, advisory: 84}
    polars: {version: 2.2.0, tables: 452, pass: 1450, unsupported: 2050, skipped: 112, wrong: 69, error: 42, crash: 0, advisory: 41}
    daft: {version: 0.7.26, tables: 450, pass: 667, unsupported: 2856, skipped: 95, wrong: 66, error: 37, crash: 0, advisory: 36}
    sail: {version: 0.7.2, tables: 450, pass: 1954, unsupported: 1460, skipped: 192, wrong: 36, error: 79, crash: 0, advisory: 77}
    clickhouse: {version: 26.12.1.1, tables: 396, pass: 1273, unsupported: 2021, skipped: 96, wrong: 53, error: 51, crash: 0, advisory: 51}
    trino: {version: '434', tables: 397, pass: 1504, unsupported: 1491, skipped: 248, wrong: 280, error: 21, crash: 1, advisory: 21}
catalog:
  reader:
    spark: {version: 4.2.0 with Delta 4.4.0, tables: 65, pass: 72, unsupported: 693, skipped: 0, wrong: 0, error: 0, crash: 0, advisory: 0}
    deltalake: {version: 1.1.5, tables: 65, pass: 753, unsupported: 10, skipped: 0, wrong: 0, error: 2, crash: 0, advisory: 2}
    kernel-java: {version: 4.4.0, tables: 65, pass: 736, unsupported: 16, skipped: 0, wrong: 0, error: 13, crash: 0, advisory: 13}
    delta-rs: {version: 1.8.0, tables: 65, pass: 749, unsupported: 5, skipped: 11, wrong: 0, error: 0, crash: 0, advisory: 0}
    duckdb: {version: 1.5.5, tables: 65, pass: 234, unsupported: 215, skipped: 11, wrong: 0, error: 0, crash: 305, advisory: 0}
    sail: {version: 0.7.2, tables: 65, pass: 465, unsupported: 179, skipped: 11, wrong: 18, error: 92, crash: 0, advisory: 2}
  writer:
    spark: {version: 4.2.0 with Delta 4.4.0, tables: 50, pass: 149, unsupported: 175, skipped: 53, wrong: 0, error: 0, crash: 0, advisory: 0}
    delta-rs: {version: 1.8.0, tables: 65, pass: 685, unsupported: 22, skipped: 75, wrong: 0, error: 0, crash: 0, advisory: 0}
    duckdb: {version: 1.5.5, tables: 65, pass: 530, unsupported: 173, skipped: 73, wrong: 4, error: 0, crash: 2, advisory: 0}
    sail: {version: 0.7.2, tables: 65, pass: 367, unsupported: 273, skipped: 71, wrong: 52, error: 16, crash: 0, advisory: 0}
  live:
    delta-rs: {version: 1.8.0, tables: 11, pass: 56, unsupported: 3, skipped: 0, wrong: 0, error: 4, crash: 0, advisory: 4}
    duckdb: {version: 1.5.5, tables: 11, pass: 34, unsupported: 12, skipped: 0, wrong: 7, error: 10, crash: 0, advisory: 10}
    sail: {version: 0.7.2, tables: 11, pass: 29, unsupported: 7, skipped: 0, wrong: 7, error: 20, crash: 0, advisory: 20}
