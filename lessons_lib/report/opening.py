"""The sentences a report opens with, for a reader who may read nothing else."""

import math

from lessons_lib.metrics import CategoryMatrix, ConfusionMatrix
from lessons_lib.metrics.costs import Prices
from lessons_lib.report.report import FEWEST_POSITIVES_TO_CHOOSE, Report
from lessons_lib.report.text import quoted
from lessons_lib.views.categories import commonest_mistakes
from lessons_lib.views.wording import cost_text, counted, percent, threshold_text


def opening(report: Report) -> list[str]:
    """Short paragraphs. The first is the headline."""
    matrix = report.matrix
    if isinstance(matrix, CategoryMatrix):
        parts = [_right(matrix), _against_commonest(matrix), _weakest(matrix), _unanswered(report)]
    else:
        parts = [_found(matrix), _flags(matrix), _against_nothing(matrix), _unanswered(report)]
        if report.prices:
            parts += [_cost(matrix, report.prices), _cheapest(report)]
    return [part for part in parts if part]


def _found(m: ConfusionMatrix) -> str:
    label = quoted(m.positive)
    if not m.positives:
        return f"No case in the file really is {label}, so there is nothing to find."
    if m.positives == 1:
        return f"The model {'finds' if m.tp else 'misses'} the one case that really is {label}."
    if not m.tp or not m.fn:
        both = "both" if m.positives == 2 else f"all {m.positives:,}"
        return f"The model {'finds' if m.tp else 'misses'} {both} cases that really are {label}."
    return (
        f"Of the {m.positives:,} cases that really are {label}, the model finds {m.tp:,} "
        f"({percent(m.recall)}) and misses {m.fn:,}."
    )


def _flags(m: ConfusionMatrix) -> str:
    if not m.flagged:
        return "It flags nothing, so it raises no false alarms."
    flags = f"It flags {m.flagged:,} of the {counted(m.total, 'case')} as {quoted(m.positive)}."
    if m.flagged == 1:
        return f"{flags} That flag is {'right' if m.tp else 'a false alarm'}."
    if not m.fp or not m.tp:
        return f"{flags} {'Every one' if m.fp else 'None'} of those flags is a false alarm."
    return (
        f"{flags} Of those flags, {m.tp:,} {'is' if m.tp == 1 else 'are'} right "
        f"({percent(m.precision)}) and {m.fp:,} "
        f"{'is a false alarm' if m.fp == 1 else 'are false alarms'}."
    )


def _against_nothing(m: ConfusionMatrix) -> str:
    nothing, right = m.flagging_nothing(), m.tp + m.tn
    often = (
        "less often" if nothing.tn < right else "more often" if nothing.tn > right else "as often"
    )
    text = (
        f"Overall it is right in {counted(right, 'case')} ({percent(m.accuracy)}). Doing nothing, "
        f"with no flags at all, would be right {often}, in {nothing.tn:,} "
        f"({percent(nothing.accuracy)})"
    )
    if m.tp:
        text += f", {'and' if nothing.tn < right else 'but'} would find nothing"
    text += "."
    # With a common positive class, that is the baseline to beat.
    if m.positives > m.negatives:
        everything = m.flagging_everything()
        text += (
            f" Flagging every case would be right in {everything.tp:,} "
            f"({percent(everything.accuracy)})."
        )
    return text


def _unanswered(report: Report) -> str:
    total = report.matrix.total
    if not (gaps := report.unanswered):
        return ""
    answer = "score" if report.cases.sweep else "answer"
    if report.cases.confidences and report.threshold is not None:
        answer += f" with a confidence of {threshold_text(report.threshold)} or more"
    return (
        f"The model gives no {answer} for {gaps:,} of the {counted(total, 'case')}. "
        f"{'It counts' if gaps == 1 else 'They count'} as "
        f"{'not right' if report.cases.positive is None else 'not flagged'}."
    )


def _cost(m: ConfusionMatrix, prices: Prices) -> str:
    cost, nothing = m.cost(**prices), m.flagging_nothing().cost(**prices)
    change = "the same as"
    if not math.isclose(cost, nothing):
        change = f"{cost_text(abs(cost - nothing))} {'less' if cost < nothing else 'more'} than"
    return (
        f"If a miss costs {cost_text(prices['miss_cost'])} and a false alarm "
        f"{cost_text(prices['false_alarm_cost'])}, its mistakes cost {cost_text(cost)}, which is "
        f"{change} doing nothing ({cost_text(nothing)}). Flagging every case would cost "
        f"{cost_text(m.flagging_everything().cost(**prices))}."
    )


def _cheapest(report: Report) -> str:
    if not report.cases.sweep:
        return ""
    if not (best := report.cheapest):
        return (
            f"No cheapest threshold is offered: with fewer than {FEWEST_POSITIVES_TO_CHOOSE} "
            f"{quoted(report.cases.sweep.positive)} cases, the choice would mostly follow luck."
        )
    if math.isinf(best.threshold):
        return "At these costs no threshold is cheaper than doing nothing."
    return (
        f"The cheapest threshold here is {threshold_text(best.threshold)}: it finds "
        f"{best.matrix.tp:,} with {counted(best.matrix.fp, 'false alarm')}, at a cost of "
        f"{cost_text(best.cost)}. It was chosen to suit these cases; on as many new ones, it might "
        f"cost about {cost_text(best.cross_validated_cost)}. That is an estimate, and a rough one "
        "when positive cases are few."
    )


def _right(m: CategoryMatrix) -> str:
    return (
        f"The model gives the right category for {m.right:,} of the {counted(m.total, 'case')} "
        f"({percent(m.accuracy)}) and a wrong one for {m.answered - m.right:,}."
    )


def _against_commonest(m: CategoryMatrix) -> str:
    most = int(m.supports.max())
    lead = "as many as"
    if most != m.right:
        lead = f"{abs(most - m.right):,} {'fewer' if most < m.right else 'more'} than"
    return (
        f"With no model, always answering {quoted(m.categories[m.supports.argmax()])} would "
        f"be right for {most:,} ({percent(m.do_nothing_accuracy)}), {lead} the model."
    )


def _weakest(m: CategoryMatrix) -> str:
    folds = [fold for fold in map(m.fold, m.categories) if fold.fn]
    if not folds:
        return ""
    worst = min(folds, key=lambda fold: (fold.recall, -fold.positives))
    text = (
        f"The model is weakest on {quoted(worst.positive)}, where it finds {worst.tp:,} of "
        f"{counted(worst.positives, 'case')} ({percent(worst.recall)}) and misses {worst.fn:,}."
    )
    for actual, predicted, cases in commonest_mistakes(m, 1):
        text += (
            f" Overall, its commonest mistake is to answer {quoted(predicted)} for what really is "
            f"{quoted(actual)} ({counted(cases, 'case')})."
        )
    return text
