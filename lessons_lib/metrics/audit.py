"""Recall, when only a sample of the flagged cases and one of the cleared cases are checked."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from lessons_lib.metrics import checks
from lessons_lib.metrics.chance import seeded

_DRAWS = 20_000


@dataclass(frozen=True)
class RecallAudit:
    """The estimated numbers of cases found and missed, and the recall with its interval."""

    found: float
    missed: float
    recall: float
    low: float
    high: float


def audit_recall(
    *,
    flagged: int,
    flagged_checked: int,
    flagged_positive: int,
    cleared: int,
    cleared_checked: int,
    cleared_positive: int,
    confidence: float = 0.95,
    seed: int = 0,
) -> RecallAudit:
    """Scale each random sample up to its own pile, then take found out of found and missed.

    Of the `flagged` cases, `flagged_checked` were checked and `flagged_positive` of those
    were positive; likewise for the `cleared`. The interval is simulated from a beta-binomial
    posterior for each pile, with a prior of one half (Webber, arXiv:1202.2880). All is nan
    if a pile went unchecked, and recall is nan if no positive case turned up.
    """
    tail = (1 - checks.open_share(confidence, "confidence")) / 2
    flags = _pile("flagged", flagged, flagged_checked, flagged_positive)
    rest = _pile("cleared", cleared, cleared_checked, cleared_positive)
    found, missed = flags.estimate, rest.estimate
    if not found + missed > 0:
        return RecallAudit(found, missed, math.nan, math.nan, math.nan)
    random = seeded(seed)
    founds, misses = flags.plausible_totals(random), rest.plausible_totals(random)
    low, high = np.quantile(founds / (founds + misses), [tail, 1 - tail]).tolist()
    recall = found / (found + missed)
    # A sample with no miss in it cannot rule out 100%, nor one with no find 0%.
    return RecallAudit(found, missed, recall, min(low, recall), max(high, recall))


@dataclass(frozen=True)
class _Pile:
    size: int
    checked: int
    positive: int

    @property
    def estimate(self) -> float:
        if not self.size:
            return 0.0
        return self.size * self.positive / self.checked if self.checked else math.nan

    def plausible_totals(self, random: np.random.RandomState) -> NDArray[np.int64]:
        """The positives seen, plus draws of how many lie among the unchecked cases."""
        rates = random.beta(self.positive + 0.5, self.checked - self.positive + 0.5, _DRAWS)
        return self.positive + random.binomial(self.size - self.checked, rates)


def _pile(name: str, size: int, checked: int, positive: int) -> _Pile:
    checked, size = checks.part_of(checked, f"{name}_checked", size, name)
    positive, _ = checks.part_of(positive, f"{name}_positive", checked, f"{name}_checked")
    return _Pile(size, checked, positive)
