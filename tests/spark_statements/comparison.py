"""Holds dat's answers against Spark's."""

import json
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum

from .dat_side import Build, Refusal
from .recording import Answer, Case, Rows, Step


class Verdict(Enum):
    SAME_ANSWER = "same answer"
    BOTH_REFUSE = "both refuse"
    SPARK_CRASHES = "not compared, since Spark crashes"
    AFTER_A_DIFFERENCE = "not compared, since the tables already differ"
    SPARKS_POLICY = "Spark refuses by a rule of its own, and the protocol allows it"
    ONLY_DAT_REFUSES = "only dat refuses"
    ONLY_SPARK_REFUSES = "only Spark refuses"
    SCHEMA = "the schemas differ"
    ROWS = "the rows differ"
    PROPERTIES = "the properties differ"
    CHANGES = "the change feeds differ"


# After one of these in a commit, the two no longer put the next statement to the same table.
LASTING = (Verdict.ONLY_DAT_REFUSES, Verdict.SCHEMA, Verdict.ROWS, Verdict.PROPERTIES)
DIFFERENCES = (*LASTING, Verdict.ONLY_SPARK_REFUSES, Verdict.CHANGES)
# Each writer numbers its columns as it likes, and may keep or drop a property that only asks for a feature.
PRIVATE_PROPERTIES = ("delta.columnMapping.maxColumnId", "delta.feature.")
# Spark wants a feature enabled by hand, no type changed that a constraint or a generated column reads,
# or a column for the data files even of a write that has no rows.
POLICY_ERRORS = (
    "DELTA_FEATURES_REQUIRE_MANUAL_ENABLEMENT",
    "DELTA_NON_PARTITION_COLUMN_ABSENT",
    "WRONG_COLUMN_DEFAULTS_FOR_DELTA_FEATURE_NOT_ENABLED",
    "DELTA_CONSTRAINT_DATA_TYPE_MISMATCH",
    "DELTA_CONSTRAINT_DEPENDENT_COLUMN_CHANGE",
    "DELTA_GENERATED_COLUMNS_DATA_TYPE_MISMATCH",
    "DELTA_GENERATED_COLUMNS_DEPENDENT_COLUMN_CHANGE",
    "DELTA_GENERATED_COLUMNS_EXPR_TYPE_MISMATCH",
)

# A verdict, with Spark's answer and dat's.
Compared = tuple[Verdict, list[str], list[str]]


@dataclass
class Result:
    case: Case
    position: int
    verdict: Verdict
    spark: list[str]
    dat: list[str]
    """Each side's answer, as far as the verdict is about it."""


def compare_case(case: Case, build: Build) -> Iterator[Result]:
    have_parted = False
    for position, step in enumerate(case.steps):
        if have_parted:
            yield Result(case, position, Verdict.AFTER_A_DIFFERENCE, [], [])
            continue
        result = Result(case, position, *_compare(step, build.outcome(case, position)))
        have_parted = step.committed and result.verdict in LASTING
        yield result


def _compare(step: Step, dat: Answer | Refusal) -> Compared:
    if step.crashed:
        return Verdict.SPARK_CRASHES, [], []
    if isinstance(dat, Refusal):
        if step.error:
            return Verdict.BOTH_REFUSE, [step.message], dat.message.splitlines()[:1]
        return Verdict.ONLY_DAT_REFUSES, texts(step.answer.rows), dat.message.splitlines()
    if step.error:
        verdict = Verdict.SPARKS_POLICY if step.error in POLICY_ERRORS else Verdict.ONLY_SPARK_REFUSES
        return verdict, [step.message], texts(dat.rows)
    return _compare_answers(step, dat)


def _compare_answers(step: Step, dat: Answer) -> Compared:
    spark = step.answer
    parts = [
        (Verdict.SCHEMA, spark.schema, dat.schema),
        (Verdict.ROWS, texts(spark.rows), texts(dat.rows)),
        (Verdict.PROPERTIES, _properties(spark), _properties(dat)),
    ]
    if spark.changes is not None:
        changes = _net_changes if step.sql.startswith("RESTORE") else texts
        parts.append((Verdict.CHANGES, changes(spark.changes), changes(dat.changes)))
    for verdict, of_spark, of_dat in parts:
        if of_spark != of_dat:
            return verdict, of_spark, of_dat
    return Verdict.SAME_ANSWER, [], []


def texts(rows: Rows) -> list[str]:
    return [json.dumps(row) for row in rows]


def _properties(answer: Answer) -> list[str]:
    lines = []
    for key, value in sorted(answer.properties.items()):
        # Spark stores a constraint with a space between any two tokens.
        if key.startswith("delta.constraints."):
            lines.append(f"{key} = {value.replace(' ', '')}")
        elif not key.startswith(PRIVATE_PROPERTIES):
            lines.append(f"{key} = {value}")
    return lines


def _net_changes(changes: Rows) -> list[str]:
    """A restore swaps whole files, so the rows that it deletes and inserts again depend on the layout."""
    net: Counter[str] = Counter()
    for *row, change_type in changes:
        net[json.dumps(row)] += {"insert": 1, "delete": -1}[change_type]
    return [f"{count:+} of {row}" for row, count in sorted(net.items()) if count]
