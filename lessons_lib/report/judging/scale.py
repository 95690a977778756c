"""Catch a threshold on another scale than the scores, and numbers that may be no score at all."""

import math

import numpy as np

from lessons_lib.metrics import ThresholdSweep
from lessons_lib.metrics.columns.spelling import label_key, name_key
from lessons_lib.metrics.intervals import standard_errors
from lessons_lib.metrics.sweep import usual_threshold
from lessons_lib.report.errors import Answer, ReportError
from lessons_lib.report.judging.answers import Answers
from lessons_lib.report.judging.cases import Cases
from lessons_lib.report.reading.table import HEAD_ROWS
from lessons_lib.report.text import quoted

# Random scores give a ROC AUC near 0.5, so a little under it does not mean backwards.
BACKWARDS_AUC = 0.45
_FLAGS_ONLY = Answer("The file holds flagged cases only", ("assume", "flags-only"))


def default_threshold(answers: Answers) -> float | None:
    """Predicted labels need none, and without one every confidence is enough."""
    if not answers.sweep:
        return None
    if (threshold := usual_threshold(answers.scores)) is None:
        raise ReportError(
            f"{_range(answers)}, not from 0 to 1. Give a threshold in that range.",
            setting="threshold",
        )
    return threshold


def check_threshold(cases: Cases, answers: Answers, threshold: float) -> None:
    """For a threshold that the user gave."""
    scores = answers.scores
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
            f"{_range(answers)}, so a threshold of {threshold:g} is on another scale. "
            "Give one in that range. A percent sign makes a fraction: 50% is 0.5."
        )
    is_explained = {"score", "flags-only", "fair-sample"}.intersection(cases.choices.assume)
    if answers.sweep and 0 < threshold <= low and not is_explained and not answers.cuts:
        raise ReportError(
            f"{_range(answers)}, so a threshold of {threshold:g} flags every case. Why is that?",
            *_as_confidence(cases, answers),
            _FLAGS_ONLY,
            Answer("The model really flags every case", ("assume", "fair-sample")),
        )


def check_is_a_score(cases: Cases, answers: Answers, *, at_default: bool) -> None:
    """A confidence belongs to whichever label was predicted, so it does not rise with one class."""
    sweep, assume = answers.sweep, cases.choices.assume
    if not sweep or {"score", "reversed-score", "flags-only"} & set(assume):
        return
    column, label = quoted(answers.column), quoted(sweep.positive)
    is_score = Answer(f"It is a score that rises with {label}", ("assume", "score"))
    name, low = name_key(answers.column), answers.scores[-1]
    flags_all = at_default and low >= 0.5 and answers.scores[0] <= 1 and not answers.cuts
    # A true score is low for most negative cases, whatever it is called.
    may_be_confidence = (
        name_key(sweep.positive) not in name
        and _is_high_throughout(answers)
        and ("confiden" in name or (at_default and bool(_as_confidence(cases, answers))))
    )
    if flags_all or may_be_confidence:
        why = f"No value in {column} is under {low:g}, so the usual threshold would flag every case"
        readings = [*_as_confidence(cases, answers), is_score]
        if flags_all:
            readings.append(_FLAGS_ONLY)
        else:
            why = f"{column} is high for most cases that are not {label}"
        raise ReportError(
            f"{why}. It may be the model's confidence in whichever label it predicted, which is "
            "no score. What is it?",
            *readings,
        )
    if _mixes_scales(sweep):
        raise ReportError(
            f"{_range(answers)}, and they crowd up to 1. Some may be fractions and others "
            "percentages. If so, put them on one scale.",
            Answer("They are all on one scale", ("assume", "score")),
        )
    if _runs_backwards(answers):
        raise ReportError(
            f"The scores in {column} seem to run backwards: {label} cases score lower than the "
            "rest, beyond chance. Is it the score for another label?",
            Answer(f"Yes, a low score points to {label}", ("assume", "reversed-score")),
            is_score,
        )


def _as_confidence(cases: Cases, answers: Answers) -> list[Answer]:
    """One answer for each other column whose first rows hold the actual labels."""
    table, labels = cases.table, {label_key(label.name) for label in cases.vocabulary}
    in_use = {cells.name for cells in cases.columns.all}
    head = zip(table.columns, zip(*table.first_rows(HEAD_ROWS), strict=True), strict=False)
    return [
        Answer(
            f"It is the confidence in the labels of {quoted(name)}, so judge those instead",
            ("predicted", name),
            ("confidence", answers.column),
        )
        for name, texts in head
        if name not in in_use
        and len(cases.models) == 1
        and sum(label_key(text) in labels - {""} for text in texts) > len(texts) / 2
    ]


def _is_high_throughout(answers: Answers) -> bool:
    """Like a confidence: mostly high for negative cases, and never under half of 1 / labels."""
    assert answers.sweep
    top = 1 if answers.scores[0] <= 1 else 100
    is_never_low = top / (2 * len(answers.names)) <= answers.scores[-1] <= answers.scores[0] <= top
    return bool(is_never_low) and answers.sweep.at(top / 2).false_alarm_rate > 0.5


def _mixes_scales(sweep: ThresholdSweep) -> bool:
    """On one scale from 0 to 100, about as many scores lie just over 1 as just under it."""
    if not 10 < sweep.thresholds[1] <= 100 or sweep.thresholds[-1] < 0:
        return False
    from_half, from_one, from_two = (sweep.at(threshold).flagged for threshold in (0.5, 1, 2))
    return from_half - from_one >= 5 * (from_one - from_two + 2)


def _runs_backwards(answers: Answers) -> bool:
    assert answers.sweep
    positives, negatives = int(answers.sweep.tp[-1]), int(answers.sweep.fp[-1])
    if not (positives and negatives):
        return False
    # The spread of ROC AUC for scores that know nothing.
    spread = math.sqrt((positives + negatives + 1) / (12 * positives * negatives))
    return answers.scored_auc < min(BACKWARDS_AUC, 0.5 - standard_errors(0.99) * spread)


def _range(answers: Answers) -> str:
    what = "confidences for" if answers.confidences else "values in"
    low, high = answers.scores[-1], answers.scores[0]
    return f"The {what} {quoted(answers.column)} run from {low:g} to {high:g}"
