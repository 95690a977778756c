"""How far a measured share may be from the true one."""

import math
from statistics import NormalDist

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
