"""What mistakes cost."""

from typing import Any, TypedDict

from lessons_lib.metrics import checks
from lessons_lib.metrics.ratios import Counts


class Prices(TypedDict):
    miss_cost: float
    false_alarm_cost: float


def total_cost(counts: Counts, miss_cost: float, false_alarm_cost: float) -> Any:
    """One cost for a matrix, or one per threshold for a sweep."""
    miss_cost, false_alarm_cost = _prices(miss_cost, false_alarm_cost)
    return counts.fn * miss_cost + counts.fp * false_alarm_cost


def break_even_threshold(*, miss_cost: float, false_alarm_cost: float) -> float:
    """The probability at which flagging a case and clearing it cost the same on average.

    It is the cheapest threshold only for scores that are calibrated probabilities.
    """
    miss_cost, false_alarm_cost = _prices(miss_cost, false_alarm_cost)
    if miss_cost == false_alarm_cost == 0:
        raise ValueError("Both mistakes are free, so no threshold is cheaper than another.")
    return false_alarm_cost / (false_alarm_cost + miss_cost)


def _prices(miss_cost: float, false_alarm_cost: float) -> tuple[float, float]:
    return checks.price(miss_cost, "miss_cost"), checks.price(false_alarm_cost, "false_alarm_cost")
