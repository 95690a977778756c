"""matplotlib, for the charts that a learner takes away. No card needs it."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from lessons_lib.views.axes import share_axis
from lessons_lib.views.marks import Point
from lessons_lib.views.outcomes import ACCENT, GREY

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def plot_shares(points: Sequence[Point], x_label: str, y_label: str, ax: "Axes | None") -> "Axes":
    """A line on axes that both run from 0% to 100%, on a new figure if `ax` is None."""
    if ax is None:
        from matplotlib import pyplot

        ax = pyplot.subplots()[1]
    ticks = share_axis("").ticks
    ax.set_xticks(list(ticks), ticks.values())
    ax.set_yticks(list(ticks), ticks.values())
    ax.set(xlabel=x_label, ylabel=y_label, xlim=(0, 1), ylim=(0, 1), axisbelow=True)
    ax.spines[["top", "right"]].set_visible(False)
    ax.grid(color=GREY, alpha=0.2)
    across, up = [x for x, _ in points], [y for _, y in points]
    ax.plot(across, up, color=ACCENT, clip_on=False)
    return ax
