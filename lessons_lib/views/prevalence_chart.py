"""The same model on rarer and commoner cases."""

import numpy as np
from markupsafe import Markup

from lessons_lib.metrics import PRECISION, ConfusionMatrix, precision_at
from lessons_lib.views import marks
from lessons_lib.views.axes import share_axis
from lessons_lib.views.chart import Backdrop, Chart
from lessons_lib.views.templating import render
from lessons_lib.views.wording import metric_text

# Closer together on the left, where the curve is steep.
_PREVALENCES = (np.linspace(0.03, 1, 50) ** 2).tolist()


def nested_counts(matrix: ConfusionMatrix) -> Markup:
    """All cases, split by what they are and then by what the model says."""
    return render("nested_counts.html", matrix=matrix)


def prevalence_backdrop() -> Backdrop:
    return Backdrop(share_axis("Prevalence"), share_axis("Precision"))


def precision_by_prevalence(
    backdrop: Backdrop, matrix: ConfusionMatrix, *, recall: float, false_alarm_rate: float
) -> Chart:
    curve = [
        (at, precision_at(prevalence=at, recall=recall, false_alarm_rate=false_alarm_rate))
        for at in _PREVALENCES
    ]
    moving = [marks.curve(backdrop, curve)]
    if matrix.flagged:
        moving.append(marks.dot(backdrop.x(matrix.prevalence), backdrop.y(matrix.precision)))
    here = metric_text(PRECISION, matrix)
    return Chart(backdrop, moving, f"Precision against prevalence. At this prevalence {here}.")
