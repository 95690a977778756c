"""Tables that set models, or groups of cases, side by side."""

import math
from collections.abc import Mapping

from lessons_lib.metrics import (
    FALSE_ALARM_RATE,
    PRECISION,
    RECALL,
    CategoryMatrix,
    Comparison,
    ConfusionMatrix,
    chance_agreement,
    cohen_kappa,
)
from lessons_lib.views.categories import category_grid
from lessons_lib.views.grid import Grid, grid_table, interval_text, share_text
from lessons_lib.views.templating import Shown, render
from lessons_lib.views.wording import amount, cost_text, percent, score_text

NOTE_ON_GROUPS = (
    "Compare groups by recall and the false-alarm rate: precision moves with each group's share of "
    "positives."
)


def scoreboard(models: Mapping[str, ConfusionMatrix]) -> Shown:
    """The one-number summaries, side by side."""
    rows = [
        [
            name,
            _accuracy(m),
            _or_why(m.f1, score_text(m.f1), "no positives and no flags"),
            _or_why(m.balanced_accuracy, percent(m.balanced_accuracy), "only one class"),
            _mcc(m),
        ]
        for name, m in models.items()
    ]
    return _shown(Grid(["Model", "Accuracy", "F1", "Balanced accuracy", "MCC"], rows))


def recall_by_group(groups: Mapping[str, ConfusionMatrix]) -> Shown:
    """Only the two shares that compare fairly across different mixes get intervals."""
    rows = [
        [
            name,
            share_text(*RECALL.parts(m)),
            interval_text(*RECALL.parts(m)),
            share_text(*FALSE_ALARM_RATE.parts(m)),
            interval_text(*FALSE_ALARM_RATE.parts(m)),
            share_text(*PRECISION.parts(m)),
        ]
        for name, m in groups.items()
    ]
    grid = Grid(
        ["Group", "Recall", "95% interval", "False-alarm rate", "95% interval", "Precision"],
        rows,
        note=NOTE_ON_GROUPS,
    )
    return _shown(grid)


def bills(
    models: Mapping[str, ConfusionMatrix], *, miss_cost: float, false_alarm_cost: float
) -> Shown:
    """Each model's mistakes, and what they cost."""
    rows = [
        [
            name,
            _accuracy(m),
            *map(amount, (m.tp, m.fn, m.fp)),
            cost_text(m.cost(miss_cost=miss_cost, false_alarm_cost=false_alarm_cost)),
        ]
        for name, m in models.items()
    ]
    return _shown(Grid(["Option", "Accuracy", "Found", "Missed", "False alarms", "Cost"], rows))


def disagreements(contest: Comparison, a: str, b: str) -> Shown:
    splits = {"Finds": contest.on_positives, "False alarms": contest.on_negatives}
    rows = [
        [name, amount(split.only_a), amount(split.only_b), f"{split.p_value:.2g}"]
        for name, split in splits.items()
    ]
    return _shown(Grid(["Flags", f"Only from {a}", f"Only from {b}", "p-value"], rows))


def recall_by_model(models: Mapping[str, ConfusionMatrix]) -> Shown:
    rows = [
        [name, share_text(*RECALL.parts(m)), interval_text(*RECALL.parts(m)), amount(m.fp)]
        for name, m in models.items()
    ]
    return _shown(Grid(["Model", "Recall", "95% interval", "False alarms"], rows))


def agreement(pairs: Mapping[str, ConfusionMatrix]) -> Shown:
    """Two labellers, for each of several labels."""
    rows = [
        [
            name,
            *map(amount, (m.tp, m.fp + m.fn, m.tn)),
            _accuracy(m),
            percent(chance_agreement(m)),
            _or_why(cohen_kappa(m), f"{cohen_kappa(m):.2f}", "one label for all"),
        ]
        for name, m in pairs.items()
    ]
    headings = ["Label", "Both flag", "Only one", "Neither", "Agree", "By chance", "Kappa"]
    return _shown(Grid(headings, rows))


def by_category(matrix: CategoryMatrix) -> Shown:
    return _shown(category_grid(matrix))


def _shown(grid: Grid) -> Shown:
    lines = (" | ".join(row) for row in [grid.headings, *grid.rows])
    return Shown(render("lone_table.html", table=grid_table(grid)), "\n".join(lines))


def _or_why(value: float, text: str, why_undefined: str) -> str:
    return f"undefined: {why_undefined}" if math.isnan(value) else text


def _accuracy(matrix: ConfusionMatrix) -> str:
    return _or_why(matrix.accuracy, percent(matrix.accuracy), "no cases")


def _mcc(matrix: ConfusionMatrix) -> str:
    if not (matrix.flagged and matrix.cleared):
        return "undefined: one answer for all"
    if not (matrix.positives and matrix.negatives):
        return "undefined: only one class"
    return score_text(matrix.mcc)
