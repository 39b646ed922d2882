"""Seeded random choices."""

import random
from collections.abc import Mapping, Sequence
from typing import TypeVar

T = TypeVar("T")


class Dice(random.Random):
    def chance(self, percent: float) -> bool:
        return self.random() * 100 < percent

    def weighted(self, weights: Mapping[T, float]) -> T:
        return self.choices(list(weights), list(weights.values()))[0]

    def some(self, items: Sequence[T], most: int) -> list[T]:
        """From one to `most` of the items, in any order."""
        return self.sample(items, self.randint(1, min(most, len(items))))

    def shuffled(self, items: Sequence[T]) -> list[T]:
        return self.sample(items, len(items))
