"""The same model on another mix of cases.

This assumes that recall and the false-alarm rate carry over: the positive cases are no
harder to find than before, only rarer or commoner.
"""

import math
from typing import NamedTuple

from lessons_lib.metrics import checks, ratios
from lessons_lib.metrics.matrix import ConfusionMatrix


class _Shares(NamedTuple):
    tp: float
    fn: float
    fp: float
    tn: float


def precision_at(*, prevalence: float, recall: float, false_alarm_rate: float) -> float:
    """The precision to expect when `prevalence` of all cases are positive."""
    prevalence, recall, false_alarm_rate = _checked(prevalence, recall, false_alarm_rate)
    tp, fp = prevalence * recall, (1 - prevalence) * false_alarm_rate
    return ratios.PRECISION.of(_Shares(tp=tp, fn=prevalence - tp, fp=fp, tn=1 - prevalence - fp))


def expected_counts(
    *, prevalence: float, recall: float, false_alarm_rate: float, cases: int = 1000
) -> ConfusionMatrix:
    """The matrix to expect, rounded to whole cases, so its precision is only near the exact one."""
    prevalence, recall, false_alarm_rate = _checked(prevalence, recall, false_alarm_rate)
    cases = checks.count(cases, "cases")
    positives = _whole(cases * prevalence)
    negatives = cases - positives
    tp, fp = _whole(positives * recall), _whole(negatives * false_alarm_rate)
    return ConfusionMatrix(tp=tp, fp=fp, fn=positives - tp, tn=negatives - fp)


def _checked(
    prevalence: float, recall: float, false_alarm_rate: float
) -> tuple[float, float, float]:
    return (
        checks.share(prevalence, "prevalence"),
        checks.share(recall, "recall"),
        checks.share(false_alarm_rate, "false_alarm_rate"),
    )


def _whole(cases: float) -> int:
    """Halves go up, as on paper, even where floats make 50 × 0.57 a shade under 28.5."""
    return math.floor(round(cases, 9) + 0.5)


def false_alarm_rate_of(*, precision: float, recall: float, prevalence: float) -> float:
    """The false-alarm rate of a test, from its precision, its recall and its share of positives."""
    precision, recall = checks.share(precision, "precision"), checks.share(recall, "recall")
    if checks.share(prevalence, "prevalence") in (0, 1):
        raise ValueError("A test needs both positive and negative cases to give these figures.")
    if not (precision and recall):
        raise ValueError("With no finds, precision and recall do not tell the false-alarm rate.")
    finds = prevalence * recall
    rate = (finds / precision - finds) / (1 - prevalence)
    if rate > 1 + 1e-9:
        raise ValueError(
            "These figures cannot all be true of one test: it would have had more false alarms "
            "than negative cases."
        )
    return min(rate, 1)
