"""The confusion matrix for many categories, and the tables that go with it."""

from string import ascii_uppercase

import numpy as np
from markupsafe import Markup

from lessons_lib.metrics import PRECISION, RECALL, CategoryMatrix, ConfidenceSweep
from lessons_lib.views.grid import Grid, grid_table, interval_text, share_text
from lessons_lib.views.templating import render
from lessons_lib.views.wording import score_text, threshold_text

MOST_IN_A_MATRIX = 12
# Beyond this, columns are too narrow for a name, and take their row's letter.
_MOST_NAMED_COLUMNS = 6


def category_matrix(
    matrix: CategoryMatrix, *, positive: object = None, with_gaps: bool = False
) -> Markup:
    """Actual in rows, predicted in columns. One too large to read gives its commonest mistakes.

    With a `positive` category, each cell shows the outcome that it folds into. `with_gaps`
    keeps the column for unanswered cases even when there are none.
    """
    if len(matrix.categories) > MOST_IN_A_MATRIX:
        mistakes = mistakes_grid(matrix)
        return grid_table(mistakes) if mistakes.rows else Markup()
    columns = (matrix.categories, matrix.counts.tolist(), matrix.unanswered, matrix.supports)
    return render(
        "categories.html",
        matrix=matrix,
        rows=zip(*columns, strict=True),
        positive=positive,
        letters=ascii_uppercase if len(matrix.categories) > _MOST_NAMED_COLUMNS else "",
        gaps=with_gaps or matrix.answered < matrix.total,
    )


def category_grid(matrix: CategoryMatrix) -> Grid:
    """Each category against all the rest."""
    rows = [
        [
            fold.positive,
            share_text(*RECALL.parts(fold)),
            interval_text(*RECALL.parts(fold)),
            share_text(*PRECISION.parts(fold)),
            interval_text(*PRECISION.parts(fold)),
            score_text(fold.f1),
        ]
        for fold in map(matrix.fold, matrix.categories)
    ]
    return Grid(["Category", "Recall", "95% interval", "Precision", "95% interval", "F1"], rows)


def commonest_mistakes(matrix: CategoryMatrix, most: int) -> list[tuple[str, str, int]]:
    """The actual category, the predicted one, and how many cases."""
    wrong = matrix.counts - np.diag(matrix.counts.diagonal())
    places = np.unravel_index(np.argsort(-wrong, axis=None, kind="stable")[:most], wrong.shape)
    return [
        (str(matrix.categories[row]), str(matrix.categories[column]), int(wrong[row, column]))
        for row, column in zip(*places, strict=True)
        if wrong[row, column]
    ]


def mistakes_grid(matrix: CategoryMatrix, most: int = 8) -> Grid:
    rows = [[*pair, f"{cases:,}"] for *pair, cases in commonest_mistakes(matrix, most)]
    return Grid(["Commonest mistakes: actually", "Predicted", "Cases"], rows, words=2)


def coverage_grid(sweep: ConfidenceSweep) -> Grid:
    """The cut-offs that keep all, and about 90%, 75%, 50% and 25%, of the answers."""
    shares = sweep.coverages[-1] * np.array([1, 0.9, 0.75, 0.5, 0.25])
    rows = []
    for cutoff in dict.fromkeys(sweep.cutoffs[np.searchsorted(sweep.coverages, shares)].tolist()):
        at = sweep.at(cutoff)
        answered, right = share_text(at.answered, at.total), share_text(at.right, at.answered)
        rows.append([threshold_text(sweep.shortest(cutoff)), answered, right])
    return Grid(["Confidence at least", "Answered", "Right"], rows)
