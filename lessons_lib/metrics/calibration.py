"""Whether scores behave as probabilities: of the cases scored near 0.3, are 30% positive?"""

from collections.abc import Hashable
from dataclasses import dataclass

import numpy as np

from lessons_lib.metrics import checks, columns
from lessons_lib.metrics.columns import Column
from lessons_lib.metrics.intervals import wilson_interval


@dataclass(frozen=True)
class CalibrationBin:
    """The cases with a score from `start` up to `end`. Only the last bin includes its end."""

    start: float
    end: float
    cases: int
    positives: int
    mean_score: float

    @property
    def share_positive(self) -> float:
        return self.positives / self.cases

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% interval of `share_positive`."""
        return wilson_interval(self.positives, self.cases)


def calibration_bins(
    actual: Column, scores: Column, *, positive: Hashable | None = None, bins: int = 10
) -> list[CalibrationBin]:
    """Equal slices of the range from 0 to 1. Slices that hold no case are left out."""
    columns.check_same_order(actual=actual, scores=scores)
    is_positive, _, _ = columns.read_positives(actual, positive)
    values = columns.read_scores(scores)
    columns.check_same_length(actual=is_positive, scores=values)
    bins = checks.count(bins, "bins")
    if not bins:
        raise ValueError("bins must be at least 1.")
    if np.any((values < 0) | (values > 1)):
        raise ValueError(
            "Only scores between 0 and 1 can be read as probabilities, "
            f"but these run from {values.min():g} to {values.max():g}."
        )
    starts = (np.arange(bins) / bins).astype(values.dtype)
    places = np.searchsorted(starts, values, side="right") - 1
    cases = np.bincount(places, minlength=bins).tolist()
    positives = np.bincount(places[is_positive], minlength=bins).tolist()
    sums = np.bincount(places, weights=values, minlength=bins).tolist()
    return [
        CalibrationBin(i / bins, (i + 1) / bins, cases[i], positives[i], sums[i] / cases[i])
        for i in range(bins)
        if cases[i]
    ]
