"""What runs say of each finding."""

from collections import Counter
from dataclasses import dataclass, field
from enum import Enum

from .checks import FAILURES, Check
from .lists import FLAKY, KnownFailures
from .records import Finding, Sighting
from .reports import EngineRuns
from .repository import Repository


class Answer(Enum):
    """What one check says. Only `PASSES` is evidence of a fix. The values follow a count in a sentence."""

    FAILS = "fail"
    PASSES = "pass"
    FAILS_OTHERWISE = "fail in another way than is listed"
    PASSES_IN_PART = "pass in a partial run"
    PASSES_FLAKY = "pass but are listed as flaky"
    UNSUPPORTED = "are unsupported"
    SKIPPED = "were skipped"
    OTHER_TABLE = "ran on another build of their table"
    NOT_RUN = "were not run"


class Verdict(Enum):
    NOT_ASKED = "Not asked"
    CONFIRMED = "Confirmed"
    NOT_SHOWN = "No longer shown"


@dataclass
class Evidence:
    """What one engine's runs say of one finding."""

    finding: Finding
    sighting: Sighting
    version: str
    answers: dict[Check, Answer] = field(default_factory=dict)

    def verdict(self) -> Verdict:
        answers = set(self.answers.values())
        if Answer.FAILS in answers:
            return Verdict.CONFIRMED
        return Verdict.NOT_SHOWN if answers == {Answer.PASSES} else Verdict.NOT_ASKED

    def passing_checks(self) -> set[Check]:
        return {check for check, answer in self.answers.items() if answer is Answer.PASSES}

    def __str__(self) -> str:
        counts = Counter(self.answers.values())
        tally = ", ".join(f"{counts[answer]} {answer.value}" for answer in Answer if counts[answer])
        return f"{self.finding.id}: {self.sighting.engine} {self.version} (checks: {tally})"


def evidence_of(repository: Repository, engines: dict[str, EngineRuns]) -> list[Evidence]:
    found = []
    for finding in repository.findings:
        for sighting in finding.sightings:
            if runs := engines.get(sighting.engine):
                known = repository.lists[sighting.engine]
                answers = {check: _answer(check, runs, known) for check in sighting.all_checks()}
                found.append(Evidence(finding, sighting, runs.version, answers))
    return found


def _answer(check: Check, runs: EngineRuns, known: KnownFailures) -> Answer:
    # A fault of a local table can be seen on S3 too, though only a local run can show that it is gone.
    if _fails_as_listed(check, runs, known) or _fails_as_listed(check.on_s3(), runs, known):
        return Answer.FAILS
    outcome = runs.outcome_of(check)
    if outcome is None:
        return Answer.OTHER_TABLE if check in runs.results else Answer.NOT_RUN
    if outcome != "pass":
        return {"unsupported": Answer.UNSUPPORTED, "skipped": Answer.SKIPPED}.get(
            outcome, Answer.FAILS_OTHERWISE
        )
    if known.key_of(check) == FLAKY:
        return Answer.PASSES_FLAKY
    return Answer.PASSES if check.section in runs.whole_sections else Answer.PASSES_IN_PART


def _fails_as_listed(check: Check, runs: EngineRuns, known: KnownFailures) -> bool:
    """An engine that is badly set up fails every check, and that must not confirm every finding."""
    outcome, listed = runs.outcome_of(check), known.key_of(check)
    return outcome in FAILURES and (listed == outcome or listed not in FAILURES)


def unexplained_failures(repository: Repository, engine: str, runs: EngineRuns) -> list[Check]:
    explained = set()
    for evidence in evidence_of(repository, {engine: runs}):
        for check in evidence.answers:
            for place in (check, check.on_s3()):
                if _fails_as_listed(place, runs, repository.lists[engine]):
                    explained.add(place)
    failures = {check for check, result in runs.results.items() if result.outcome in FAILURES}
    return sorted(failures - explained)
