"""The precision-recall curve."""

from typing import TYPE_CHECKING

from lessons_lib.metrics import PRECISION, RECALL, ConfusionMatrix, ThresholdSweep
from lessons_lib.views import marks
from lessons_lib.views.axes import share_axes, thinned
from lessons_lib.views.chart import Backdrop, Chart
from lessons_lib.views.outcomes import ACCENT
from lessons_lib.views.wording import metric_text

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def precision_recall_chart(
    sweep: ThresholdSweep, *, ax: "Axes | None" = None, colour: str = ACCENT, dash: str = "-"
) -> "Axes":
    """Drawn in steps, so that the area underneath is the average precision."""
    ax = share_axes(ax, "Recall", "Precision")
    if sweep.positives and len(sweep.thresholds) > 1:
        recalls, precisions = sweep.recalls[1:], sweep.precisions[1:]
        kept = thinned(recalls, precisions)
        ax.step(
            [0, *recalls[kept]],
            [precisions[0], *precisions[kept]],
            where="pre",
            color=colour,
            linestyle=dash,
            clip_on=False,
        )
    return ax


def point_on_curve(backdrop: Backdrop, matrix: ConfusionMatrix) -> Chart:
    """The curve, with a dot where this matrix lies on it."""
    if matrix.flagged and matrix.positives:
        x, y = backdrop.x(matrix.recall), backdrop.y(matrix.precision)
        guide = marks.line([(backdrop.left, y), (x, y), (x, backdrop.bottom)], width=1, dash="3 3")
        moving = [guide, marks.dot(x, y)]
    else:
        reason = (RECALL if matrix.flagged else PRECISION).why_undefined
        moving = [marks.no_dot(backdrop, reason)]
    state = f"{metric_text(RECALL, matrix)} and {metric_text(PRECISION, matrix)}"
    return Chart(backdrop, moving, f"Precision against recall. At this threshold {state}.")
