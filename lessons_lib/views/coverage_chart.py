"""What a model gains in correctness by answering only when it is confident."""

from typing import TYPE_CHECKING

from lessons_lib.metrics import CategoryMatrix, ConfidenceSweep
from lessons_lib.views import marks
from lessons_lib.views.axes import share_axes, thinned
from lessons_lib.views.chart import Backdrop, Chart
from lessons_lib.views.outcomes import ACCENT
from lessons_lib.views.wording import percent

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def coverage_chart(sweep: ConfidenceSweep, *, ax: "Axes | None" = None) -> "Axes":
    """One point per confidence cut-off, the strictest on the left."""
    ax = share_axes(ax, "Answered, of all cases", "Right, of the answered")
    coverages, right = sweep.coverages[1:], sweep.dashboard_precisions[1:]
    kept = thinned(coverages, right)
    ax.plot(coverages[kept], right[kept], color=ACCENT, clip_on=False)
    return ax


def point_on_coverage(backdrop: Backdrop, matrix: CategoryMatrix) -> Chart:
    """The curve, with a dot where this matrix lies on it."""
    if matrix.answered:
        moving = [marks.dot(backdrop.x(matrix.coverage), backdrop.y(matrix.dashboard_precision))]
        state = (
            f"{percent(matrix.coverage)} of cases are answered, "
            f"and {percent(matrix.dashboard_precision)} of those rightly"
        )
    else:
        state = "nothing is answered"
        moving = [marks.no_dot(backdrop, state)]
    return Chart(backdrop, moving, f"Correctness against coverage. At this cut-off {state}.")
