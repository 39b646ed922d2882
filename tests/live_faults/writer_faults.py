"""Switches on each fault of a writer, and fails if a writer test misses one or fails the sound engine."""

import argparse
import json
import sys
from collections import Counter
from fnmatch import fnmatch
from pathlib import Path

import pyarrow.parquet as pq

from ..seeded_faults.switches import all_faults
from .__main__ import check_sound
from .mistakes import WRITER_AREA
from .options import check_options, parser_of_search
from .runs import CATALOG_TABLES, LEVELS, Result, Runner
from .survivors import UNCAUGHT

FOLDER = Path(__file__).parent
# The check that caught each fault in the last search.
CATCHERS = FOLDER / "writer_catchers.json"
# The engine holds rows as Python values, so it is given no larger tables than this.
MOST_ROWS, MOST_FILES = 40_000, 100
# A search gives up on a fault after this many of the tables that reach its switch.
MOST_TRIES = 24


class Search:
    """Looks for checks that faults fail, among those that the sound engine passes."""

    def __init__(self, runner: Runner, sound: list[Result]) -> None:
        self.runner = runner
        self.passed = {result.name for result in sound if result.outcome == "pass"}
        self.micros: Counter[str] = Counter()
        for result in sound:
            self.micros[result.table] += result.micros
        self.tables = json.loads((runner.suite / "manifest.json").read_bytes())["tables"]

    def in_order(self, tables: set[str]) -> list[str]:
        """The cheapest table of each spec comes before the second of any, since those are much alike."""
        seen: Counter[str] = Counter()
        ranks = {}
        for table in sorted(tables, key=lambda table: (self.micros[table], table)):
            ranks[table] = seen[self.tables[table]["spec"]]
            seen[self.tables[table]["spec"]] += 1
        return sorted(ranks, key=lambda table: ranks[table])[:MOST_TRIES]

    def catchers(self, candidates: dict[str, list[str]]) -> dict[str, Result]:
        """The first catch of each fault among its candidates, which are tables or single checks."""
        waiting = {fault: list(names) for fault, names in candidates.items() if names}
        found: dict[str, Result] = {}
        share = 1
        while waiting:
            plan, selection = _deal(waiting, share)
            results = self.runner.run_plan(plan, selection)
            for result in sorted(filter(self._catches, results), key=_preference):
                found.setdefault(plan[result.table], result)
            waiting = {fault: names for fault, names in waiting.items() if names and fault not in found}
            share += 1
        return found

    def _catches(self, result: Result) -> bool:
        """A crash would be a bug of the engine's, and no verdict on the fault."""
        return result.name in self.passed and result.outcome in ("wrong", "error") and result.level != "may"


def _deal(waiting: dict[str, list[str]], share: int) -> tuple[dict[str, str], list[str]]:
    """Take up to `share` candidates from each fault, so that no table gets two faults."""
    plan: dict[str, str] = {}
    selection = []
    for _ in range(share):
        for fault, names in sorted(waiting.items(), key=lambda item: len(item[1])):
            if name := next((name for name in names if name.partition("/")[0] not in plan), None):
                names.remove(name)
                plan[name.partition("/")[0]] = fault
                selection.append(name)
    return plan, selection


def _preference(result: Result) -> tuple[int, bool, str]:
    """A check on dat's table is the cheapest to repeat, since it is asked by itself."""
    return LEVELS.index(result.level), not result.check.endswith(".on_dat"), result.name


def small_tables(suite: Path) -> list[str]:
    """The tables that a writer can be asked to make in a folder, but for the large ones."""
    names = []
    for operations in sorted(suite.glob("tables/*/*/operations.json")):
        table = operations.parent
        files = [file for file in (table / "delta").rglob("*") if file.is_file()]
        if fnmatch(table.name, CATALOG_TABLES) or len(files) > MOST_FILES:
            continue
        if sum(_rows_in(file) for file in files if file.suffix == ".parquet") <= MOST_ROWS:
            names.append(table.name)
    return names


def _rows_in(file: Path) -> int:
    return int(pq.ParquetFile(file, arrow_extensions_enabled=False).metadata.num_rows)


def report(faults: list[str], found: dict[str, Result], is_verbose: bool) -> int:
    """Print what became of the faults, and return the number of surprises."""
    surprises = 0
    for fault in faults:
        surprises += (fault in found) == (fault in UNCAUGHT)
        if fault not in found:
            print(f"survives: {fault}" + (f" ({UNCAUGHT[fault]})" if fault in UNCAUGHT else ""))
        elif fault in UNCAUGHT:
            print(f"caught, so take it out of UNCAUGHT: {fault} <- {found[fault].name}")
        elif is_verbose:
            why = found[fault].message.partition("\n")[0] or "the rows differ"
            print(f"caught: {fault} <- {found[fault].name}\n    {why}")
    advisory = sum(result.level == "should" for result in found.values())
    print(f"caught {len(found)} of {len(faults)} faults of a writer, {advisory} of them at the level should")
    return surprises


def parse_options() -> argparse.Namespace:
    parser = parser_of_search("tests.live_faults.writer_faults", __doc__, "search the tables for catchers")
    parser.add_argument("--tables", default="*", metavar="GLOB", help="search only these tables")
    options = parser.parse_args()
    names = [fault[0] for fault in all_faults(FOLDER) if fault[0].startswith(WRITER_AREA)]
    options.faults = [name for name in names if options.only in name]
    check_options(parser, options)
    return options


def main() -> int:
    options = parse_options()
    runner = Runner(options.dat.resolve(), options.suite.resolve(), "writer")
    stored: dict[str, str] = json.loads(CATCHERS.read_bytes())
    built = {table.name for table in runner.suite.glob("tables/*/*")}
    remembered = {f: stored[f] for f in options.faults if stored.get(f, "").partition("/")[0] in built}
    tables = small_tables(runner.suite) if options.update else []
    tables = [table for table in tables if fnmatch(table, options.tables)]
    if not tables and not remembered:
        sys.exit("there is no check to try")
    # Whole tables, since a glob that matches no check would end the run.
    tables += {name.partition("/")[0] for name in remembered.values()}.difference(tables)
    sound, reached = runner.run_sound(tables)
    failures = check_sound(runner, sound)
    search = Search(runner, sound)
    found = search.catchers({fault: [name] for fault, name in remembered.items() if name in search.passed})
    if options.update:
        left = [fault for fault in options.faults if fault not in found]
        found |= search.catchers({fault: search.in_order(reached.get(fault, set())) for fault in left})
        kept = {fault: name for fault, name in stored.items() if options.only not in fault}
        catchers = kept | {fault: result.name for fault, result in found.items()}
        CATCHERS.write_text(json.dumps(catchers, indent=2, sort_keys=True) + "\n", encoding="utf-8")
    failures += report(options.faults, found, options.verbose)
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
