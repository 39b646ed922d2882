"""The fixture that the tests share."""

from pathlib import Path

import pytest


@pytest.fixture
def workspace(tmp_path: Path) -> Path:
    """A folder whose specs/ has the tables `a`, `b` and `c`, of two rows each."""
    specs = tmp_path / "work space/specs"
    specs.mkdir(parents=True)
    for name in "abc":
        (specs / f"{name}.yaml").write_text("schema: {id: long}\ncommits: [append: [1, 2]]\n")
    return specs.parent
