"""How far a measured share may be from the true one."""

import math
from collections.abc import Sequence
from statistics import NormalDist, fmean, stdev

import numpy as np

from lessons_lib.metrics import checks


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


def mean_interval(values: Sequence[float], confidence: float = 0.95) -> tuple[float, float]:
    """Student's t interval for a mean; (nan, nan) unless the values differ among themselves."""
    if len(set(values)) < 2:
        return math.nan, math.nan
    # With t = sqrt(freedom) * tan(angle), the angle's density is a power of its cosine.
    freedom, angles = len(values) - 1, np.linspace(0, math.pi / 2, 20_001)
    areas = np.append(0, np.cumsum(np.cos((angles[1:] + angles[:-1]) / 2) ** (freedom - 1)))
    angle = np.interp(checks.open_share(confidence, "confidence") * areas[-1], areas, angles)
    reach = math.sqrt(freedom) * math.tan(angle) * stdev(values) / math.sqrt(len(values))
    return fmean(values) - reach, fmean(values) + reach
