"""Random draws that are the same in every release of numpy."""

from collections.abc import Sequence
from typing import TypeVar

import numpy as np

Item = TypeVar("Item")


def seeded(seed: int) -> np.random.RandomState:
    """numpy keeps RandomState's methods and PCG64's stream fixed. `default_rng` may change."""
    return np.random.RandomState(np.random.PCG64(seed))


def pick(random: np.random.RandomState, items: Sequence[Item]) -> Item:
    """Draws a float, because randint's default integer is smaller in the browser."""
    return items[int(random.random_sample() * len(items))]
