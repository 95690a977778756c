"""Random draws that are the same in every release of numpy."""

import numpy as np


def seeded(seed: int) -> np.random.RandomState:
    """numpy keeps RandomState's methods and PCG64's stream fixed. `default_rng` may change."""
    return np.random.RandomState(np.random.PCG64(seed))
