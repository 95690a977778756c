"""What the scores promise, against what happened."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from lessons_lib.metrics import CalibrationBin
from lessons_lib.views import marks
from lessons_lib.views.axes import share_axes
from lessons_lib.views.chart import Backdrop, Chart
from lessons_lib.views.outcomes import ACCENT, GREY

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def calibration_backdrop(positive: str) -> Backdrop:
    def paint(ax: "Axes") -> None:
        share_axes(ax, "Mean score of the slice", f"Actually {positive}")
        ax.set_xticks([0, 0.2, 0.4, 0.6, 0.8, 1], ["0", "0.2", "0.4", "0.6", "0.8", "1"])
        ax.plot([0, 1], [0, 1], color=GREY, linewidth=1, linestyle="--")
        ax.text(1, 0.66, "calibrated", ha="right")

    return Backdrop.draw(paint, width=500)


def slices_on_diagonal(backdrop: Backdrop, slices: Sequence[CalibrationBin], chosen: int) -> Chart:
    points = [(backdrop.x(one.mean_score), backdrop.y(one.share_positive)) for one in slices]
    spans = (
        [(x, backdrop.y(end)) for end in one.interval]
        for (x, _), one in zip(points, slices, strict=True)
    )
    return Chart(
        backdrop,
        [
            marks.strokes(spans, ACCENT, 2),
            *(marks.dot(*p) for p in points),
            marks.ring(*points[chosen]),
        ],
        f"The share of positive cases against the mean score, in {len(slices)} slices, each with "
        "its 95% interval.",
    )
