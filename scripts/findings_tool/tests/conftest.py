from pathlib import Path

import pytest

from .checkout import Checkout


@pytest.fixture
def checkout(tmp_path: Path, capsys: pytest.CaptureFixture[str]) -> Checkout:
    checkout = Checkout(tmp_path, capsys)
    checkout.create()
    return checkout
