"""The reader of `tests/seeded_faults` under another name: `NAME VERSION MISSING_OPERATION [FAULT]`."""

import sys

from ..seeded_faults.adapter import GREETING, main
from ..seeded_faults.reader import OPS

name, version, missing = sys.argv[1:4]
del sys.argv[1:4]
GREETING.update(name=name, version=version, ops=[op for op in OPS if op != missing])
main()
