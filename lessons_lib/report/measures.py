"""The tables of a report, as text that the terminal and the page lay out alike."""

import math
from collections.abc import Callable

from lessons_lib.metrics import (
    ACCURACY,
    FALSE_ALARM_RATE,
    PRECISION,
    RECALL,
    CategoryMatrix,
    ConfusionMatrix,
    ThresholdSweep,
)
from lessons_lib.report.errors import listed
from lessons_lib.report.report import Report
from lessons_lib.report.text import quoted
from lessons_lib.views.grid import Grid, interval_text, share_text
from lessons_lib.views.wording import opening, percent

_MEANINGS = {
    RECALL: "positives found",
    PRECISION: "flags that are right",
    FALSE_ALARM_RATE: "negatives flagged",
    ACCURACY: "cases judged rightly",
}


def measures(report: Report) -> Grid:
    matrix = report.matrix
    rows = _of_categories(matrix) if isinstance(matrix, CategoryMatrix) else _of_two(matrix)
    rows.append(_share("Coverage", "cases answered", report.answered, matrix.total))
    if report.cases.sweep:
        rows += _of_scores(report.cases.sweep)
    return Grid(["Measure", "Meaning", "Cases", "Result", "95% interval"], rows, words=2)


def groups(report: Report) -> Grid | None:
    if "group" not in report.cases.columns:
        return None
    column, found = report.cases.columns["group"], report.groups.items()
    if report.cases.positive is None:
        rows = [
            [name, *_spread(m.tp, m.total), share_text(m.flagged, m.total)] for name, m in found
        ]
        return Grid([column, "Accuracy", "95% interval", "Coverage"], rows)
    rows = [
        [
            name,
            f"{m.total:,}",
            *_spread(*RECALL.parts(m)),
            *_spread(*PRECISION.parts(m)),
            share_text(*FALSE_ALARM_RATE.parts(m)),
        ]
        for name, m in found
    ]
    return Grid(
        [
            column,
            "Cases",
            "Recall",
            "95% interval",
            "Precision",
            "95% interval",
            "False-alarm rate",
        ],
        rows,
    )


def _of_two(m: ConfusionMatrix) -> list[list[str]]:
    rows = [
        _share(opening(ratio.name), meaning, *ratio.parts(m), ratio.why_undefined)
        for ratio, meaning in _MEANINGS.items()
    ]
    why = "there was nothing to find and nothing was flagged"
    return [*rows, _figure("F1", "precision with recall", m.f1, why)]


def _of_categories(m: CategoryMatrix) -> list[list[str]]:
    never = f"the model never answers {listed(map(quoted, m.never_predicted), 3)}"
    rows = [_share("Accuracy", _MEANINGS[ACCURACY], m.right, m.total)]
    if m.answered < m.total:
        why = "nothing was answered"
        rows.append(_share("Correctness", "answers that are right", m.right, m.answered, why))
    return [
        *rows,
        _figure("Macro recall", "mean over the categories", m.macro_recall, ""),
        _figure("Macro precision", "mean over the categories", m.macro_precision, never),
        _figure("Macro F1", "mean over the categories", m.macro_f1, ""),
    ]


def _of_scores(sweep: ThresholdSweep) -> list[list[str]]:
    why = (FALSE_ALARM_RATE if sweep.positives else RECALL).why_undefined
    chance = f"guessing gives {_area(sweep.at(math.inf).prevalence)}"
    return [
        _figure("Average precision", chance, sweep.average_precision, why, _area),
        _figure("ROC AUC", "guessing gives 0.5", sweep.roc_auc, why, _area),
    ]


def _share(name: str, meaning: str, part: int, whole: int, why: str = "") -> list[str]:
    if not whole:
        return _figure(name, meaning, math.nan, why)
    counts = f"{part:,} of {whole:,}"
    return [name, meaning, counts, percent(part / whole), interval_text(part, whole)]


def _figure(
    name: str,
    meaning: str,
    value: float,
    why_undefined: str,
    shown: Callable[[float], str] = percent,
) -> list[str]:
    return [name, why_undefined if math.isnan(value) else meaning, "", shown(value), ""]


def _area(value: float) -> str:
    """The areas under the curves are not shares of cases, so they get no percent sign."""
    return "undefined" if math.isnan(value) else f"{value:#.3g}"


def _spread(part: int, whole: int) -> list[str]:
    return [share_text(part, whole), interval_text(part, whole)]
