"""The one drawing of the confusion matrix, and the metrics that are made of its cells."""

from collections.abc import Sequence

from markupsafe import Markup

from lessons_lib.metrics import CELLS, ConfusionMatrix, Ratio
from lessons_lib.views.templating import render

MOST_ICONS_IN_A_CELL = 100


def matrix_table(
    matrix: ConfusionMatrix, *, lit: Ratio | None = None, terms: bool = True, icons: bool = True
) -> Markup:
    """Actual in rows, predicted in columns, positive first, with one icon per case.

    `lit` outlines the cells of one metric. `terms` adds the textbook's names to the plain ones.
    """
    counts = {cell: getattr(matrix, cell) for cell in CELLS}
    icons = icons and max(counts.values()) <= MOST_ICONS_IN_A_CELL
    return render("matrix.html", matrix=matrix, counts=counts, lit=lit, terms=terms, icons=icons)


def metric_cards(
    matrix: ConfusionMatrix, metrics: Sequence[Ratio], *, lit: Ratio | None = None
) -> Markup:
    return render("metrics.html", matrix=matrix, metrics=metrics, lit=lit, cells=CELLS)
