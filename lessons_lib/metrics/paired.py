"""Whether a difference is beyond chance: between two models, or between two groups of cases.

Two models meet the same cases, so only the cases on which they disagree tell them apart.
"""

import math
from collections.abc import Hashable
from dataclasses import dataclass
from statistics import NormalDist

import numpy as np
from numpy.typing import NDArray

from lessons_lib.metrics import checks, columns
from lessons_lib.metrics.columns import Column
from lessons_lib.metrics.intervals import standard_errors

# All the tests behind one verdict may call luck "beyond chance" this often, between them.
CHANCE = 0.05


@dataclass(frozen=True)
class Disagreements:
    """How many cases only model A flagged, and how many only model B."""

    only_a: int
    only_b: int

    @property
    def p_value(self) -> float:
        return mcnemar_p_value(self.only_a, self.only_b)

    @property
    def lead(self) -> int:
        """How many more cases B flagged than A."""
        return self.only_b - self.only_a

    def lead_interval(self, cases: int, confidence: float) -> tuple[float, float]:
        """B's true lead, as a share of `cases`: a Wald interval with one more case each way.

        It reaches to 0 whenever the exact test cannot rule 0 out, so that the two agree.
        """
        a, b = ((only + 1) / (cases + 2) for only in (self.only_a, self.only_b))
        reach = standard_errors(confidence) * math.sqrt((a + b - (b - a) ** 2) / (cases + 2))
        low, high = max(-1.0, b - a - reach), min(1.0, b - a + reach)
        return (low, high) if self.p_value < 1 - confidence else (min(low, 0.0), max(high, 0.0))


@dataclass(frozen=True)
class Comparison:
    """On the positives an extra flag is a find; on the negatives it is a false alarm."""

    on_positives: Disagreements
    on_negatives: Disagreements

    @property
    def break_even_ratio(self) -> float:
        """What a miss must cost, in false alarms, for the two to cost the same.

        nan if there is no such price, because one model is no worse in either way.
        """
        finds, alarms = self.on_positives.lead, self.on_negatives.lead
        return alarms / finds if finds * alarms > 0 else math.nan

    def cost_p_value(self, *, miss_cost: float, false_alarm_cost: float) -> float:
        """How often costs differ this much if each disagreement is a coin toss.

        It is McNemar's normal approximation, with each toss weighed by its price.
        """
        priced = [(self.on_positives, miss_cost), (self.on_negatives, -false_alarm_cost)]
        tosses = [(split, price) for split, price in priced if split.only_a or split.only_b]
        spread = math.sqrt(sum((s.only_a + s.only_b) * price**2 for s, price in tosses))
        if not spread:
            return 1.0
        saving = abs(sum(split.lead * price for split, price in tosses))
        step = max(abs(price) for _, price in tosses)
        return 2 * NormalDist().cdf(-max(saving - step, 0) / spread)


def compare_models(
    actual: Column, flagged_by_a: Column, flagged_by_b: Column, *, positive: Hashable | None = None
) -> Comparison:
    """The flags are True or False for each case, such as `scores >= 0.5`."""
    columns.check_same_order(actual=actual, flagged_by_a=flagged_by_a, flagged_by_b=flagged_by_b)
    is_positive, _, _ = columns.read_positives(actual, positive)
    a = columns.read_booleans(flagged_by_a, "flagged_by_a")
    b = columns.read_booleans(flagged_by_b, "flagged_by_b")
    columns.check_same_length(actual=is_positive, flagged_by_a=a, flagged_by_b=b)

    def among(cases: NDArray[np.bool_]) -> Disagreements:
        return Disagreements(int(np.sum(cases & a & ~b)), int(np.sum(cases & b & ~a)))

    return Comparison(on_positives=among(is_positive), on_negatives=among(~is_positive))


def mcnemar_p_value(only_a: int, only_b: int) -> float:
    """The exact McNemar test: how often fair coin tosses split at least this unevenly."""
    fewer, more = sorted((checks.count(only_a, "only_a"), checks.count(only_b, "only_b")))
    if more - fewer <= 1:
        return 1.0
    tosses = fewer + more
    # In logarithms, because the number of ways overflows a float past about 1,000 tosses.
    log_ways = math.lgamma(tosses + 1) - math.lgamma(fewer + 1) - math.lgamma(more + 1)
    # Splits far more uneven than this one add nothing that a float can hold.
    heads = np.arange(fewer, max(0, fewer - 10 * math.isqrt(tosses) - 50), -1, dtype=np.float64)
    others = np.cumprod(heads / (tosses - heads + 1)).sum()
    return 2 * math.exp(log_ways - tosses * math.log(2)) * (1 + float(others))


def fisher_p_value(first: tuple[int, int], second: tuple[int, int]) -> float:
    """Fisher's exact test, two-sided, for shares of separate cases such as (20, 28) and (9, 30)."""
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
