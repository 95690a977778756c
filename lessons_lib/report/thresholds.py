"""Catch a threshold that is missing, or on another scale than the scores."""

import math

import numpy as np

from lessons_lib.metrics.sweep import usual_threshold
from lessons_lib.report.cases import Cases
from lessons_lib.report.errors import ReportError
from lessons_lib.report.text import quoted


def default_threshold(cases: Cases) -> float | None:
    """Predicted labels need none, and without one every confidence is enough."""
    if not cases.sweep:
        return None
    if (threshold := usual_threshold(cases.scores)) is None:
        raise ReportError(f"{_range(cases)}, not from 0 to 1. Give a threshold in that range.")
    return threshold


def check_scale(cases: Cases, threshold: float) -> None:
    scores = cases.scores
    low, high = scores[-1], scores[0]
    if usual_threshold(scores):
        fits = 0 <= threshold <= 1
    elif 0 < threshold < 1 and low >= 0 and high > 10:
        # 0.5 for scores from 0 to 100 is a slip, unless many scores really are that small.
        fits = bool(np.mean((scores > 0) & (scores < 1)) > 0.2)
    else:
        reach = max(high - low, abs(high), abs(low))
        fits = low - reach <= threshold <= high + reach
    if not fits and threshold != math.inf:
        raise ReportError(
            f"{_range(cases)}, so a threshold of {threshold:g} is on another scale. "
            "Give one in that range. A percent sign makes a fraction: 50% is 0.5."
        )


def _range(cases: Cases) -> str:
    column = cases.columns.get("score") or cases.columns["confidence"]
    return f"The values in {quoted(column)} run from {cases.scores[-1]:g} to {cases.scores[0]:g}"
