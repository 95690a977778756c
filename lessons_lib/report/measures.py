"""The tables of a report, as text that the terminal and the page lay out alike."""

import math
from collections.abc import Callable

from lessons_lib.metrics import (
    ACCURACY,
    CELLS,
    FALSE_ALARM_RATE,
    PRECISION,
    RECALL,
    CategoryMatrix,
    ConfusionMatrix,
    ThresholdSweep,
)
from lessons_lib.metrics.ratios import share
from lessons_lib.report.report import Report
from lessons_lib.report.text import listed, quoted
from lessons_lib.views.grid import Grid, interval_text, share_text
from lessons_lib.views.tables import group_grid
from lessons_lib.views.wording import opening, percent, score_text

_FEW = 5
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


def groups(report: Report, *, to_pass_on: bool = False) -> Grid | None:
    if "group" not in report.cases.columns:
        return None
    column = report.cases.columns["group"]
    matrices = _without_individuals(report.groups) if to_pass_on else report.groups
    if report.cases.positive is not None:
        return group_grid(matrices, column)
    rows = [
        [
            name,
            share_text(m.tp, m.total),
            interval_text(m.tp, m.total),
            share_text(m.flagged, m.total),
        ]
        for name, m in matrices.items()
    ]
    return Grid([column, "Accuracy", "95% interval", "Coverage"], rows)


def _without_individuals(matrices: dict[str, ConfusionMatrix]) -> dict[str, ConfusionMatrix]:
    """Many tiny groups may be people, and a line for each would give away the file's rows."""
    tiny = [m for m in matrices.values() if m.total < _FEW]
    if len(tiny) < _FEW:
        return matrices
    tp, fn, fp, tn = (sum(getattr(m, cell) for m in tiny) for cell in CELLS)
    pool = f"({len(tiny)} groups of under {_FEW} cases)"
    others = {name: m for name, m in matrices.items() if m.total >= _FEW}
    return others | {pool: ConfusionMatrix(tp=tp, fn=fn, fp=fp, tn=tn)}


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
        _figure("Macro recall", "mean over the categories", m.macro_recall, "", percent),
        _figure("Macro precision", "mean over the categories", m.macro_precision, never, percent),
        _figure("Macro F1", "mean over the categories", m.macro_f1, ""),
    ]


def _of_scores(sweep: ThresholdSweep) -> list[list[str]]:
    why = (FALSE_ALARM_RATE if sweep.positives else RECALL).why_undefined
    chance = f"guessing gives {score_text(sweep.at(math.inf).prevalence)}"
    return [
        _figure("Average precision", chance, sweep.average_precision, why),
        _figure("ROC AUC", "guessing gives 0.500", sweep.roc_auc, why),
    ]


def _share(name: str, meaning: str, part: int, whole: int, why: str = "") -> list[str]:
    if not whole:
        return _figure(name, meaning, math.nan, why)
    counts = f"{part:,} of {whole:,}"
    return [name, meaning, counts, percent(share(part, whole)), interval_text(part, whole)]


def _figure(
    name: str,
    meaning: str,
    value: float,
    why_undefined: str,
    shown: Callable[[float], str] = score_text,
) -> list[str]:
    return [name, why_undefined if math.isnan(value) else meaning, "", shown(value), ""]
