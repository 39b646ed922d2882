"""Switches on each fault in turn, and fails if the tests let one through or fail the sound engine."""

import argparse
import json
import os
import re
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from fnmatch import fnmatch
from functools import partial
from pathlib import Path

from ..seeded_faults.switches import all_faults
from .mistakes import WRITER_AREA
from .options import check_options, parser_of_search
from .runs import CATALOG_TABLES, PROJECT, Result, Runner

FOLDER = Path(__file__).parent
# The check that caught each fault in the last search.
CATCHERS = FOLDER / "catchers.json"
REQUIREMENTS = PROJECT / "src/coverage/requirements.yaml"
CATALOG_AREA = "catalog."
UNSEEN_ORDER = "dat does not see the order in which files appear in a local folder"
# Faults that no check catches, with the reason. Catching one fails a search too.
UNCAUGHT = {
    "catalog.checkpoint: writes the interval's checkpoint, and then publishes": UNSEEN_ORDER,
    "catalog.publish: publishes the newest first": UNSEEN_ORDER,
    "catalog.publish: takes any file with the published name for the commit": (
        "a table with such a file is not valid, so no writer is given one"
    ),
    "catalog.txn-id: looks for its txnId only in the latest commit": (
        "no rival commits after a reply has been lost"
    ),
    "log.commit: passes over a commit that was cleaned away since the listing": (
        "a reader meets its rival before it has fetched a commit, so it then lacks the protocol too"
    ),
    "write.names: names a file after the version that it hopes to commit": (
        "only a rival that names its files alike would lose one, and the rival is dat"
    ),
}


def remembered_catchers() -> dict[str, str]:
    catchers: dict[str, str] = json.loads(CATCHERS.read_bytes())
    return catchers


class Search:
    """Looks for checks that faults fail, among those that the sound engine passes."""

    def __init__(self, runner: Runner, sound: list[Result], reached: dict[str, set[str]]) -> None:
        """Only the remembered checks are tried for a fault whose switch no table has `reached`."""
        self.runner, self.reached = runner, reached
        self.passed = {result.name for result in sound if result.outcome == "pass"}
        self.remembered = remembered_catchers()
        self.micros: Counter[str] = Counter()
        for result in sound:
            self.micros[result.table] += result.micros

    def catcher(self, fault: re.Match[str]) -> Result | None:
        for selection in self._selections(fault[0]):
            results = self.runner.run_faulty(fault[0], selection)
            if caught := [result for result in results if self._catches(result, fault)]:
                return min(caught, key=lambda result: result.micros)
        return None

    def _selections(self, fault: str) -> list[list[str]]:
        """The remembered check, then the tables that meet the switch, cheapest first, in growing batches."""
        selections = [[self.remembered[fault]]] if self.remembered.get(fault) in self.passed else []
        tables = sorted(self.reached.get(fault, ()), key=lambda table: (self.micros[table], table))
        size = 2
        while tables:
            selections.append(tables[:size])
            tables, size = tables[size:], size * 2
        return selections

    def _catches(self, result: Result, fault: re.Match[str]) -> bool:
        """A crash would be a bug of the engine's, and no verdict on the fault."""
        level = "should" if fault["advisory"] else "must"
        return result.name in self.passed and result.outcome in ("wrong", "error") and result.level == level


def first_catcher(searches: list[Search], fault: re.Match[str]) -> Result | None:
    """The search that has the remembered check goes first."""
    for search in sorted(searches, key=lambda search: search.remembered.get(fault[0]) not in search.passed):
        if caught := search.catcher(fault):
            return caught
    return None


def check_sound(runner: Runner, results: list[Result]) -> int:
    """Print how the engine does with no fault on, and return the number of failures."""
    outcomes = Counter(result.outcome for result in results)
    counts = ", ".join(f"{count} {outcome}" for outcome, count in outcomes.most_common())
    print(f"with no fault on (--{runner.mode}, the {runner.api} API): {counts}", flush=True)
    failures = [result for result in results if result.outcome not in ("pass", "unsupported", "skipped")]
    for result in failures:
        print(f"fails with no fault on: {result.name} ({result.level}): {result.message}")
    if outcomes["pass"] <= 0.8 * len(results):
        print("the engine is asked too few of the checks for a measurement")
        return len(failures) + 1
    return len(failures)


def check_catalog_rules(caught: list[str]) -> int:
    """Print the rules for catalog-managed tables that have no caught fault, and return their number."""
    rules = re.findall(r"- id: (catalog\.\S+)", REQUIREMENTS.read_text(encoding="utf-8"))
    if not rules:
        raise RuntimeError(f"{REQUIREMENTS} has no rules for catalogs")
    missing = [rule for rule in rules if not any(name.startswith(f"{rule}:") for name in caught)]
    for rule in missing:
        print(f"no fault is caught for {rule}")
    return len(missing)


def live_selection(options: argparse.Namespace) -> list[str]:
    """The live checks that the sound engine is given. An empty list stands for all."""
    if all(fault[0].startswith(CATALOG_AREA) for fault in options.faults):
        return [CATALOG_TABLES]
    if options.update:
        return []
    on_store = {name for name in remembered_catchers().values() if not fnmatch(name, CATALOG_TABLES)}
    return ["live_*_plain", CATALOG_TABLES, *sorted(on_store)]


def parse_options() -> argparse.Namespace:
    parser = parser_of_search("tests.live_faults", __doc__, "search every check, and remember the catchers")
    options = parser.parse_args()
    faults = [fault for fault in all_faults(FOLDER) if not fault[0].startswith(WRITER_AREA)]
    options.faults = [fault for fault in faults if options.only in fault[0]]
    check_options(parser, options)
    return options


def main() -> int:
    options = parse_options()
    live = Runner(options.dat.resolve(), options.suite.resolve())
    writer = replace(live, mode="writer")
    failures, searches = 0, []
    for runner, selection in ((live, live_selection(options)), (writer, [CATALOG_TABLES])):
        sound, reached = runner.run_sound(selection)
        failures += check_sound(runner, sound)
        searches.append(Search(runner, sound, reached if options.update else {}))
        older = replace(runner, api="older")
        failures += check_sound(older, older.run_sound([CATALOG_TABLES])[0])
    catchers = {}
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        found = pool.map(partial(first_catcher, searches), options.faults)
        for fault, caught in zip(options.faults, found, strict=True):
            if caught is None:
                failures += fault[0] not in UNCAUGHT
                excuse = f" ({UNCAUGHT[fault[0]]})" if fault[0] in UNCAUGHT else ""
                print(f"survives: {fault[0]}{excuse}", flush=True)
                continue
            catchers[fault[0]] = caught.name
            if fault[0] in UNCAUGHT:
                failures += 1
                print(f"caught, so take it out of UNCAUGHT: {fault[0]} <- {caught.name}", flush=True)
            elif options.verbose:
                print(f"caught: {fault[0]} <- {caught.name}\n    {caught.message}", flush=True)
    for level, advisory in (("must", False), ("should", True)):
        seeded = [fault[0] for fault in options.faults if bool(fault["advisory"]) == advisory]
        print(f"{level}: caught {sum(name in catchers for name in seeded)} of {len(seeded)} faults")
    if CATALOG_AREA.startswith(options.only):
        failures += check_catalog_rules(list(catchers))
    if options.update:
        kept = remembered_catchers() if options.only else {}
        CATCHERS.write_text(json.dumps(kept | catchers, indent=2, sort_keys=True) + "\n", encoding="utf-8")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
