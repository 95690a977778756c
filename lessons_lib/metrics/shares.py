"""Whether two shares, measured on separate cases, differ by more than chance."""

import math

import numpy as np

from lessons_lib.metrics import checks


def fisher_p_value(first: tuple[int, int], second: tuple[int, int]) -> float:
    """Fisher's exact test, two-sided. Each share is a part and its whole: (20, 28)."""
    part, whole = checks.part_of(first[0], "part", first[1], "whole")
    other_part, other_whole = checks.part_of(second[0], "part", second[1], "whole")
    both = part + other_part
    if not (whole and other_whole):
        return 1.0
    # Beyond this reach of the expected value, no chance is large enough to matter.
    expected, reach = both * whole // (whole + other_whole), 10 * math.isqrt(min(both, whole)) + 50
    least = max(0, both - other_whole, expected - reach)
    most = min(both, whole, expected + reach)
    if not least <= part <= most:
        return 0.0
    k = np.arange(least, most, dtype=np.float64)
    steps = np.log((whole - k) * (both - k) / ((k + 1) * (other_whole - both + k + 1)))
    logs = np.concatenate(([0], np.cumsum(steps)))
    chances = np.exp(logs - logs.max())
    # The margin lets two chances that are equal but for rounding count alike.
    return float(chances[chances <= chances[part - least] * (1 + 1e-7)].sum() / chances.sum())
