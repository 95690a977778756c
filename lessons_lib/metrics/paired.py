"""Two models on the same cases. Only the cases on which they disagree tell them apart."""

import math
from collections.abc import Hashable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from lessons_lib.metrics import checks, columns
from lessons_lib.metrics.columns import Column


@dataclass(frozen=True)
class Disagreements:
    """How many cases only model A flagged, and how many only model B."""

    only_a: int
    only_b: int

    @property
    def p_value(self) -> float:
        return mcnemar_p_value(self.only_a, self.only_b)


@dataclass(frozen=True)
class Comparison:
    """On the positives an extra flag is a find; on the negatives it is a false alarm."""

    on_positives: Disagreements
    on_negatives: Disagreements


def compare_models(
    actual: Column, flagged_by_a: Column, flagged_by_b: Column, *, positive: Hashable | None = None
) -> Comparison:
    """The flags are True or False for each case, such as `scores >= 0.5`."""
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
    heads = np.arange(1, fewer + 1)
    log_ways = np.concatenate(([0], np.cumsum(np.log((tosses - heads + 1) / heads))))
    return 2 * float(np.exp(log_ways - tosses * math.log(2)).sum())
