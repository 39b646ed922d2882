"""A Delta engine with faults that can be switched on, to measure how many the live and writer tests catch.

It decodes tables with the reader of `seeded_faults`, and uses that reader's switches. A fault's name is
`area.part: the mistake`. With `(should)` after the part, it does no harm beyond a needless refusal.
In the area `catalog`, `area.part` is the requirement that it breaks. The faults of the area `writer`
need no rival and no failure of the store, and `writer_faults` measures them.
"""
