"""How far a measured figure may be from the true one."""

import math
from collections.abc import Callable, Sequence
from functools import lru_cache
from statistics import NormalDist, fmean, stdev

import numpy as np

from lessons_lib.metrics import checks
from lessons_lib.metrics.chance import seeded
from lessons_lib.metrics.matrix import ConfusionMatrix

_DRAWS = 2_000
# Each draw's four shares become counts out of this many cases.
_SCALE = 1e15


def wilson_interval(successes: int, trials: int, confidence: float = 0.95) -> tuple[float, float]:
    """The true shares that fit `successes` out of `trials`; (nan, nan) with no trials."""
    successes, trials = checks.part_of(successes, "successes", trials, "trials")
    z = standard_errors(confidence)
    if not trials:
        return math.nan, math.nan
    centre = (successes + z**2 / 2) / (trials + z**2)
    reach = z * math.sqrt(successes * (trials - successes) / trials + z**2 / 4) / (trials + z**2)
    # Rounding must not leave a measured 0% or 100% outside its own interval.
    return centre - reach if successes else 0.0, centre + reach if successes < trials else 1.0


def cases_for_margin(margin: float, *, expected: float = 0.5, confidence: float = 0.95) -> int:
    """The fewest cases whose Wilson interval is at most twice `margin` wide.

    `expected` is the share you expect to measure; 0.5 needs the most cases. The cases are
    those in the metric's denominator: positive ones for recall, flagged ones for precision.
    """
    margin = checks.open_share(margin, "margin")
    expected = checks.share(expected, "expected")
    variance = expected * (1 - expected)
    # Setting the half-width equal to the margin gives a quadratic in the number of cases.
    root = math.sqrt(variance**2 + margin**2 * (1 - 4 * variance))
    cases = standard_errors(confidence) ** 2 * ((variance + root) / (2 * margin**2) - 1)
    return max(1, math.ceil(cases))


def standard_errors(confidence: float) -> float:
    """How many standard errors an interval reaches to each side: 1.96 for 95%."""
    return -NormalDist().inv_cdf((1 - checks.open_share(confidence, "confidence")) / 2)


def mean_interval(values: Sequence[float]) -> tuple[float, float]:
    """Student's 95% t interval for a mean; (nan, nan) unless the values differ among themselves."""
    if len(set(values)) < 2:
        return math.nan, math.nan
    # With t = sqrt(freedom) * tan(angle), the angle's density is a power of its cosine.
    freedom, angles = len(values) - 1, np.linspace(0, math.pi / 2, 20_001)
    areas = np.append(0, np.cumsum(np.cos((angles[1:] + angles[:-1]) / 2) ** (freedom - 1)))
    angle = np.interp(0.95 * areas[-1], areas, angles)
    reach = math.sqrt(freedom) * math.tan(angle) * stdev(values) / math.sqrt(len(values))
    return fmean(values) - reach, fmean(values) + reach


def summary_interval(
    matrix: ConfusionMatrix, measure: Callable[[ConfusionMatrix], float]
) -> tuple[float, float]:
    """For F1 or MCC: a 95% interval from a Dirichlet posterior, with a prior of half a case."""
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
