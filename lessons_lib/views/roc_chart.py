"""The ROC curve."""

from typing import TYPE_CHECKING

from lessons_lib.metrics import FALSE_ALARM_RATE, RECALL, ConfusionMatrix, ThresholdSweep
from lessons_lib.views import marks
from lessons_lib.views.axes import share_axes, thinned
from lessons_lib.views.chart import Backdrop, Chart
from lessons_lib.views.outcomes import ACCENT, GREY
from lessons_lib.views.wording import metric_text

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def roc_chart(
    sweep: ThresholdSweep, *, ax: "Axes | None" = None, colour: str = ACCENT, dash: str = "-"
) -> "Axes":
    """The diagonal is guessing. A dotted end stands for cases that no threshold flags."""
    ax = share_axes(ax, "False-alarm rate", "Recall")
    if not ax.lines:
        ax.plot([0, 1], [0, 1], color=GREY, linewidth=0.8, linestyle=":")
        ax.text(0.55, 0.47, "guessing")
    if sweep.positives and sweep.negatives:
        rates, recalls = sweep.false_alarm_rates, sweep.recalls
        kept = thinned(rates, recalls)
        ax.plot(rates[kept], recalls[kept], color=colour, linestyle=dash, clip_on=False)
        if sweep.coverage < 1:
            ax.plot([rates[-1], 1], [recalls[-1], 1], color=colour, linestyle=":", clip_on=False)
    return ax


def point_on_roc(backdrop: Backdrop, matrix: ConfusionMatrix) -> Chart:
    """The curve, with a dot where this matrix lies on it."""
    if matrix.positives and matrix.negatives:
        moving = [marks.dot(backdrop.x(matrix.false_alarm_rate), backdrop.y(matrix.recall))]
    else:
        reason = (FALSE_ALARM_RATE if matrix.positives else RECALL).why_undefined
        moving = [marks.no_dot(backdrop, reason)]
    state = f"{metric_text(RECALL, matrix)} and {metric_text(FALSE_ALARM_RATE, matrix)}"
    return Chart(backdrop, moving, f"Recall against false-alarm rate. At this threshold {state}.")
