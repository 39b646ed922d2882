title: Decimal partition values with an exponent are refused
kind: refusal
rank: 900
shows: still
rules: [partition.number]
spec: specs/partitions/part_text_form.yaml
command: dat test --engine sail --only part_text_form_decimal_zero/read_latest
text: |
  A numeric partition value is the text of the number, and `0E-10` is how Java prints a zero of scale 10. Sail fails on it
  with "expected Decimal128(12, 10) but found Null".
engines:
  sail:
    version: 0.7.2
    project: Sail
    checks:
      readers:
        part_text_form_decimal_exponent: [read_equal, read_latest]
        part_text_form_decimal_zero: [read_equal, read_latest]
