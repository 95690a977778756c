"""A report as plain numbers, ready for JSON."""

import math
from typing import Any

from lessons_lib.metrics import (
    ACCURACY,
    FALSE_ALARM_RATE,
    PRECISION,
    RECALL,
    CategoryMatrix,
    ConfusionMatrix,
    wilson_interval,
)
from lessons_lib.metrics.ratios import share
from lessons_lib.report.opening import opening
from lessons_lib.report.remarks import cautions, rows_account
from lessons_lib.report.report import Report


def figures(report: Report) -> dict[str, Any]:
    cases, matrix = report.cases, report.matrix
    found: dict[str, Any] = {
        "rows_used": matrix.total,
        "rows_skipped": cases.no_actual + cases.footers,
        "rows_unanswered": report.unanswered,
        "coverage": report.coverage,
        "positive": cases.positive,
        "threshold": report.threshold,
    }
    if isinstance(matrix, CategoryMatrix):
        found |= _of_categories(matrix)
    else:
        found |= _of_two(matrix) | {"do_nothing_accuracy": matrix.flagging_nothing().accuracy}
        if prices := report.prices:
            found["cost"] = matrix.cost(**prices)
            found["do_nothing_cost"] = matrix.flagging_nothing().cost(**prices)
    if cases.sweep:
        found["average_precision"] = cases.sweep.average_precision
        found["roc_auc"] = cases.sweep.roc_auc
    if cases.sweep and report.prices:
        best = report.cheapest
        found["cheapest"] = best and {
            "threshold": best.threshold,
            "cost": best.cost,
            "cross_validated_cost": best.cross_validated_cost,
        }
    if cases.groups:
        found["groups"] = {
            name: {"rows_used": m.total} | (_of_two(m) if cases.positive else _of_group(m))
            for name, m in report.groups.items()
        }
    found |= {
        "summary": opening(report),
        "cautions": cautions(report),
        "notes": rows_account(report),
    }
    return {name: _with_nulls(value) for name, value in found.items()}


def _of_two(m: ConfusionMatrix) -> dict[str, Any]:
    found: dict[str, Any] = {"tp": m.tp, "fp": m.fp, "fn": m.fn, "tn": m.tn}
    for ratio in (ACCURACY, PRECISION, RECALL, FALSE_ALARM_RATE):
        found |= _share(ratio.name.replace("-", "_").replace(" ", "_"), *ratio.parts(m))
    return found | {"f1": m.f1}


def _of_categories(m: CategoryMatrix) -> dict[str, Any]:
    return _share("accuracy", m.right, m.total) | {
        "do_nothing_accuracy": m.do_nothing_accuracy,
        "macro_precision": m.macro_precision,
        "macro_recall": m.macro_recall,
        "macro_f1": m.macro_f1,
        "categories": {name: _of_two(m.fold(name)) for name in m.categories},
        "matrix": m.counts.tolist(),
    }


def _of_group(answers: ConfusionMatrix) -> dict[str, Any]:
    return _share("accuracy", answers.tp, answers.total) | {"rows_unanswered": answers.cleared}


def _share(name: str, part: int, whole: int) -> dict[str, Any]:
    interval = list(wilson_interval(part, whole)) if whole else None
    return {name: share(part, whole), f"{name}_interval": interval}


def _with_nulls(value: Any) -> Any:
    """JSON has no nan and no infinity."""
    if isinstance(value, dict):
        return {name: _with_nulls(inner) for name, inner in value.items()}
    return None if isinstance(value, float) and not math.isfinite(value) else value
