"""The faults of a writer that no check catches, with the reason. Catching one fails a search too."""

ONLY_A_NOTE = "`dat validate` notes it under a code that sound writers get too"
NOT_INSPECTED = "dat does not look at this after a step"
NOT_ASKED = "dat cannot put a writer in that position"
DIALECT = "engines differ on it, so no check above the level `may` demands it"
PERMITTED = "the protocol permits it, or does not say"
UNCAUGHT = {
    "writer.checkpoint: gives the number of files as its size": ONLY_A_NOTE,
    "writer.checkpoint: loses the tombstones": ONLY_A_NOTE,
    "writer.add: logs its time in seconds": NOT_INSPECTED,
    "writer.remove: logs its time in seconds": NOT_INSPECTED,
    "writer.optimize: ignores its condition": NOT_INSPECTED,
    "writer.stats: wraps them in another key": NOT_INSPECTED,
    "writer.checkpoint: loses the name": NOT_ASKED,
    "writer.metadata: loses name and description": NOT_ASKED,
    "writer.restore: brings back a vacuumed file": NOT_ASKED,
    "writer.txn: skips only the very same version": NOT_ASKED,
    "writer.cast: cuts a decimal off, and does not round": DIALECT,
    "writer.cast: rounds a fraction to a whole number": DIALECT,
    "writer.evolve: never widens a column": DIALECT,
    "writer.input: cuts fractions off for an integer column": DIALECT,
    "writer.input: parses strings for a column of another type": DIALECT,
    "writer.input: takes days for microseconds": DIALECT,
    "writer.merge: * matches names by case": DIALECT,
    "writer.merge: does not match NaN with NaN": DIALECT,
    "writer.checkpoint: writes V1 for v2Checkpoint": PERMITTED,
    "writer.partition: logs inf for infinity": PERMITTED,
    "writer.stats: cuts the greatest string, and adds no tie-breaker": PERMITTED,
}
