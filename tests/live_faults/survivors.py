"""The faults of a writer that no check catches, with the reason. Catching one fails a search too."""

ONLY_A_NOTE = "`dat validate` notes it, but only an error fails a step"
NOT_INSPECTED = "dat does not look at this after a step"
NOT_ASKED = "dat cannot put a writer in that position"
NO_TABLE = "a spec could catch it, but none does"
DIALECT = "engines differ on it, so no check above the level `may` demands it"
PERMITTED = "the protocol permits it, or does not say"
UNCAUGHT = {
    "writer.checkpoint: gives the number of files as its size": ONLY_A_NOTE,
    "writer.checkpoint: loses the tombstones": ONLY_A_NOTE,
    "writer.checksum: names the metadata as a commit does": ONLY_A_NOTE,
    "writer.feed: says that a change file changes data": ONLY_A_NOTE,
    "writer.parquet: does not mark a timestamp as adjusted to UTC": ONLY_A_NOTE,
    "writer.add: logs its time in seconds": NOT_INSPECTED,
    "writer.remove: logs its time in seconds": NOT_INSPECTED,
    "writer.clean-up: deletes the commit of the checkpoint that it keeps": NOT_INSPECTED,
    "writer.optimize: ignores its condition": NOT_INSPECTED,
    "writer.rows: a compaction gives rows new ids": NOT_INSPECTED,
    "writer.rows: gives an updated row a new id": NOT_INSPECTED,
    "writer.rows: gives copied rows new ids": NOT_INSPECTED,
    "writer.rows: keeps an updated row's commit version": NOT_INSPECTED,
    "writer.stats: wraps them in another key": NOT_INSPECTED,
    "writer.checkpoint: loses the name": NOT_ASKED,
    "writer.metadata: loses name and description": NOT_ASKED,
    "writer.restore: brings back a vacuumed file": NOT_ASKED,
    "writer.txn: skips only the very same version": NOT_ASKED,
    "writer.clean-up: runs though the table has switched it off": NO_TABLE,
    "writer.nested: leaves a null struct null when its field is set": NO_TABLE,
    "writer.time: goes by the clock, though the last commit is later": NO_TABLE,
    "writer.vacuum: does not know a file by its absolute path": NO_TABLE,
    "writer.cast: cuts a decimal off, and does not round": DIALECT,
    "writer.cast: rounds a fraction to a whole number": DIALECT,
    "writer.evolve: never widens a column": DIALECT,
    "writer.input: cuts fractions off for an integer column": DIALECT,
    "writer.input: parses strings for a column of another type": DIALECT,
    "writer.input: takes days for microseconds": DIALECT,
    "writer.merge: does not match NaN with NaN": DIALECT,
    "writer.checkpoint: writes V1 for v2Checkpoint": PERMITTED,
    "writer.partition: logs inf for infinity": PERMITTED,
    "writer.stats: cuts the greatest string, and adds no tie-breaker": PERMITTED,
}
