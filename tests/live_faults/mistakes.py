"""A switch for faults that change a value, which counts as met only where the value would change."""

from collections.abc import Callable, Mapping
from typing import Any

from ..seeded_faults.switches import BOARD

# The faults of this area are measured by `writer_faults`, and all others by `__main__`.
WRITER_AREA = "writer."


def bend(value: Any, mistakes: Mapping[str, Callable[[Any], Any]]) -> Any:
    """The right value, or what the active one of these mistakes makes of it."""
    if BOARD.active is not None:
        return mistakes[BOARD.active](value) if BOARD.active in mistakes else value
    for name, mistake in mistakes.items():
        if name not in BOARD.reached and repr(mistake(value)) != repr(value):
            BOARD.reached.add(name)
    return value
