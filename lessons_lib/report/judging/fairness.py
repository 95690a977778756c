"""Which groups a model serves worse than the rest, beyond chance."""

from typing import NamedTuple

from lessons_lib.metrics import ACCURACY, FALSE_ALARM_RATE, RECALL, Ratio
from lessons_lib.metrics.paired import CHANCE, fisher_p_value
from lessons_lib.report.judging.estimate import Share
from lessons_lib.report.judging.result import Result


class Shortfall(NamedTuple):
    group: str
    ratio: Ratio
    own: tuple[int, int]
    others: tuple[int, int]
    p_value: float


def compared_by(result: Result) -> list[Ratio]:
    """Not precision, which moves with each group's share of positives."""
    return [ACCURACY] if result.answers.positive is None else [RECALL, FALSE_ALARM_RATE]


def share_of(result: Result, ratio: Ratio) -> Share:
    return result.right if ratio == ACCURACY else result.estimate.share(ratio)


def shortfalls(result: Result) -> list[Shortfall]:
    """Surest first. Each group is held against all the others, allowing for the number of tests."""
    tried = []
    for ratio in compared_by(result):
        everyone = share_of(result, ratio).counts
        for name, group in result.groups.items():
            own = share_of(group, ratio).counts
            if not (own and everyone and 0 < own[1] < everyone[1]):
                continue
            others = everyone[0] - own[0], everyone[1] - own[1]
            is_higher = own[0] * others[1] > others[0] * own[1]
            is_worse = is_higher == (ratio == FALSE_ALARM_RATE)
            p_value = fisher_p_value(own, others) if is_worse else 1.0
            tried.append(Shortfall(name, ratio, own, others, p_value))
    found = [test for test in tried if test.p_value * len(tried) < CHANCE]
    return sorted(found, key=lambda test: test.p_value)
