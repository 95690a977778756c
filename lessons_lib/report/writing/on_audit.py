"""Sentences on a file in which some cases were more likely to be checked than others."""

import math
from collections.abc import Iterable
from dataclasses import replace

from lessons_lib.metrics import PRECISION, RECALL
from lessons_lib.metrics.audit import Audit, Pile
from lessons_lib.report.judging.estimate import Share
from lessons_lib.report.judging.result import Result
from lessons_lib.report.text import quoted
from lessons_lib.views.wording import counted, is_or_are, percent, rough_percent

_CLEARLY = 0.02
ASSUMPTION = (
    "Each sample is scaled up to its own pile, which assumes that it is a random sample of that "
    "pile."
)


def headline(model: Result) -> str:
    estimate = model.estimate
    label, recall = quoted(estimate.counted.positive), estimate.share(RECALL)
    if estimate.blind_spot:
        return f"This file cannot show how many {label} cases the model misses."
    if math.isnan(recall.value):
        return f"No checked case really is {label}, so this audit cannot show what the model finds."
    return (
        f"Of the cases that really are {label}, the model finds about {percent(recall.value)}. "
        f"{likely(recall)}"
    )


def likely(share: Share) -> str:
    return f"The true share is likely {_between(share.low, share.high)}."


def _between(low: float, high: float) -> str:
    return f"between {rough_percent(low)} and {rough_percent(high)}"


def findings(model: Result) -> list[str]:
    estimate = model.estimate
    m, audit, whole = estimate.counted, estimate.audit, estimate.whole
    if estimate.flags_only or not audit:
        return [
            f"It holds no case that the model cleared: either only flagged cases were exported, "
            f"or the model flags everything as {quoted(m.positive)}. Misses lie among the cleared "
            "cases, so recall needs those too, or a random sample of them.",
            _precision(estimate.share(PRECISION)),
        ]
    checked = (
        f"Only some cases have an actual label: {_checked(audit.flagged, 'flagged')} and "
        f"{_checked(audit.cleared, 'cleared')}."
    )
    if not whole:
        return [
            f"{checked} Recall is unknown, because {estimate.blind_spot}. Check a random sample "
            "of that pile.",
            _precision(estimate.share(PRECISION)),
        ]
    return [
        f"{checked} {ASSUMPTION}",
        f"Over all {counted(whole.total, 'case')}, that makes about {whole.tp:,} found, "
        f"{whole.fn:,} missed and {counted(whole.fp, 'false alarm')}. The model is right in about "
        f"{percent(model.accuracy)} of cases, and doing nothing would be right in about "
        f"{percent(model.do_nothing_accuracy)}.",
        _these_cases_alone(audit) if whole.positives else "",
        _precision(estimate.share(PRECISION)),
        _next_step(audit) if whole.positives else "",
    ]


def _these_cases_alone(audit: Audit) -> str:
    """The audit calculator's interval, where it is clearly narrower than the headline's."""
    low, high = replace(audit, long_run=False).interval(RECALL)
    lowest, highest = audit.interval(RECALL)
    if low - lowest < _CLEARLY and highest - high < _CLEARLY:
        return ""
    return (
        f"On these cases alone, the share found is likely {_between(low, high)}. The first "
        "interval is for new cases, which bring luck of their own."
    )


def _checked(piles: Iterable[Pile], kind: str) -> str:
    total = Pile.total_of(piles)
    return f"{total.checked:,} of the {total.size:,} {kind}"


def _precision(share: Share) -> str:
    if math.isnan(share.value):
        return ""
    if not share.counts:
        return f"About {percent(share.value)} of its flags are right."
    right, flags = share.counts
    return (
        f"Of its {counted(flags, 'flag')}, {right:,} {is_or_are(right)} right "
        f"({percent(share.value)})."
    )


def _next_step(audit: Audit) -> str:
    if not audit.cleared:
        return ""
    if (more := audit.cleared_to_halve_margin) is None:
        return (
            "Checking every cleared case would not halve the margin on recall: that takes more "
            "checked flags too, or a longer period."
        )
    return (
        f"To halve the margin on recall, check about {counted(more, 'more cleared case')}, "
        "chosen at random."
    )
