"""All that the tool reads from a checkout of dat."""

import json
import re
from dataclasses import dataclass
from pathlib import Path

from .documents import read_yaml
from .figures import Figures, read_figures
from .lists import KnownFailures, read_list
from .records import Finding, read_findings

PAGE = "docs/findings.md"
TEMPLATE = "findings/page/template.md"
NAMES = "findings/page/names.yaml"
FIGURES = "findings/page/results.yaml"


@dataclass
class Table:
    spec: str
    digest: str

    def is_in(self, folder: str) -> bool:
        return self.spec.startswith(f"specs/{folder}/")


@dataclass
class Repository:
    root: Path
    findings: list[Finding]
    # What the page calls each engine, in the order of its results.
    engines: dict[str, str]
    projects: list[str]
    lists: dict[str, KnownFailures]
    tables: dict[str, Table]
    rules: set[str]
    figures: list[Figures]


def read_repository(root: Path) -> Repository:
    names = read_yaml(root / NAMES)
    manifest = json.loads((root / "out/manifest.json").read_bytes())
    requirements = (root / "src/coverage/requirements.yaml").read_text(encoding="utf-8")
    return Repository(
        root=root,
        findings=read_findings(root / "findings"),
        engines=names["engines"],
        projects=names["projects"],
        lists={engine: read_list(root / f"known-failures/{engine}.yaml") for engine in names["engines"]},
        tables={name: Table(entry["spec"], entry["digest"]) for name, entry in manifest["tables"].items()},
        rules=set(re.findall(r"- id: (\S+)", requirements)),
        figures=read_figures(root / FIGURES),
    )
