"""An interval for a summary that is no share of any group of cases, such as F1 or MCC."""

import math
from collections.abc import Callable
from functools import lru_cache

import numpy as np

from lessons_lib.metrics.chance import seeded
from lessons_lib.metrics.matrix import ConfusionMatrix

_DRAWS = 2_000
# Each draw's four shares become counts out of this many cases.
_SCALE = 1e15


def summary_interval(
    matrix: ConfusionMatrix, measure: Callable[[ConfusionMatrix], float]
) -> tuple[float, float]:
    """A 95% interval, simulated from a Dirichlet posterior with a prior of one half a cell."""
    value = measure(matrix)
    if math.isnan(value):
        return math.nan, math.nan
    low, high = np.quantile([measure(each) for each in _plausible(matrix)], [0.025, 0.975]).tolist()
    # A test with no mistake in it cannot rule out a perfect score.
    return min(low, value), max(high, value)


@lru_cache(maxsize=1)
def _plausible(matrix: ConfusionMatrix) -> list[ConfusionMatrix]:
    counts = np.array([matrix.tp, matrix.fp, matrix.fn, matrix.tn], dtype=np.float64)
    draws = np.ceil(_SCALE * seeded(0).dirichlet(counts + 0.5, _DRAWS)).tolist()
    return [ConfusionMatrix(tp=tp, fp=fp, fn=fn, tn=tn) for tp, fp, fn, tn in draws]
