"""What doing nothing scores, as the positive class gets more or less common."""

from typing import TYPE_CHECKING

from lessons_lib.metrics import ConfusionMatrix
from lessons_lib.views import marks
from lessons_lib.views.axes import share_axes
from lessons_lib.views.chart import Backdrop, Chart
from lessons_lib.views.outcomes import ACCENT, GREY
from lessons_lib.views.wording import percent

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def baseline_chart(matrix: ConfusionMatrix, *, ax: "Axes | None" = None) -> "Axes":
    """The accuracy of the two models that always give the same answer."""
    ax = share_axes(ax, f"Share that is actually {matrix.positive}", "Accuracy")
    ax.plot([0, 1], [1, 0], color=ACCENT)
    ax.plot([0, 1], [0, 1], color=GREY, linestyle=":")
    ax.text(0.88, 0.04, f"always {matrix.negative}", ha="right", parse_math=False)
    ax.text(0.12, 0.04, f"always {matrix.positive}", parse_math=False)
    return ax


def claim_against_baseline(backdrop: Backdrop, nothing: ConfusionMatrix, claim: float) -> Chart:
    x = backdrop.x(nothing.prevalence)
    y, claim_y = backdrop.y(nothing.accuracy), backdrop.y(claim)
    moving = [
        marks.line(
            [(backdrop.left, claim_y), (backdrop.right, claim_y)], "currentColor", 1.5, "6 4"
        ),
        marks.line([(x, y), (x, claim_y)], width=4),
        marks.label((backdrop.left + backdrop.right) / 2, claim_y - 5, "the claim", "middle"),
        marks.dot(x, y),
    ]
    return Chart(
        backdrop,
        moving,
        f"Accuracy against the share of {nothing.positive} cases. Doing nothing scores "
        f"{percent(nothing.accuracy)}, and the claim is {percent(claim)}.",
    )
