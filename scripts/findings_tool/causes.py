"""The command `causes`: measures the causes that dat found in some runs against the findings."""

import json
from collections import defaultdict
from pathlib import Path
from typing import Any

from .checks import Check
from .reports import is_advisory, section_of
from .repository import Repository


def print_agreement(repository: Repository, paths: list[Path]) -> None:
    print("engine, role: failures, causes, findings; findings in 1 cause, in 2 or 3, in more; pure causes")
    for path in paths:
        for run in json.loads(path.read_bytes())["runs"]:
            print(f"{run['engine']}, {section_of(run)}: {_agreement(repository, run)}")


def _agreement(repository: Repository, run: dict[str, Any]) -> str:
    """Counts only failures that are not advisory. A cause is pure unless it has those of several findings."""
    finding_of: dict[Check, str] = {}
    for finding in repository.findings:
        for sighting in finding.sightings:
            if sighting.engine == run["engine"]:
                finding_of |= dict.fromkeys(sighting.all_checks(), finding.id)
    results = {f"{item['table']}/{item['check']}": item for item in run["results"]}
    causes_by_finding = defaultdict(set)
    failures = causes = pure = 0
    for number, cause in enumerate(run["causes"]):
        items = [results[name] for name in cause["checks"] if not is_advisory(results[name])]
        checks = [Check(section_of(run), item["table"], item["check"]) for item in items]
        findings = {finding_of[check] for check in checks if check in finding_of}
        for name in findings:
            causes_by_finding[name].add(number)
        failures += len(checks)
        causes += bool(checks)
        pure += bool(checks) and len(findings) <= 1
    sizes = [len(numbers) for numbers in causes_by_finding.values()]
    spread = f"{sizes.count(1)}, {sizes.count(2) + sizes.count(3)}, {sum(size > 3 for size in sizes)}"
    return f"{failures}, {causes}, {len(sizes)}; {spread}; {pure}"
