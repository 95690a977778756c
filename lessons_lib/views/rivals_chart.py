"""Two models in one chart: the first solid with a dot, the second dashed with a ring."""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Literal

import numpy as np
from markupsafe import Markup

from lessons_lib.metrics import ConfusionMatrix, ThresholdSweep
from lessons_lib.views import marks
from lessons_lib.views.axes import plain_axes
from lessons_lib.views.chart import Backdrop
from lessons_lib.views.outcomes import ACCENT, GREY

if TYPE_CHECKING:
    from matplotlib.axes import Axes

MOST_BETA = 3

_STYLES: Sequence[tuple[str, Literal["-", "--"]]] = ((ACCENT, "-"), (GREY, "--"))


def f_beta_chart(models: Mapping[str, ConfusionMatrix], *, ax: "Axes | None" = None) -> "Axes":
    ax = plain_axes(ax, "Beta (low favours precision, high favours recall)", "F-beta")
    betas = np.linspace(0.05, MOST_BETA, 60).tolist()
    for matrix, (colour, dash) in zip(models.values(), _STYLES, strict=True):
        ax.plot(betas, [matrix.f_beta(beta) for beta in betas], color=colour, linestyle=dash)
    ax.set(xlim=(0, MOST_BETA), ylim=(0, 1))
    return _with_key(ax, list(models), "upper right")


def both_curves(
    chart: Callable[..., "Axes"], models: Mapping[str, ThresholdSweep], title: str, corner: str
) -> Backdrop:
    def paint(ax: "Axes") -> None:
        for sweep, (colour, dash) in zip(models.values(), _STYLES, strict=True):
            chart(sweep, ax=ax, colour=colour, dash=dash)
        ax.set_title(title, loc="left", fontsize=13, fontweight="bold", pad=10)
        _with_key(ax, list(models), corner)

    return Backdrop.draw(paint, width=410, top=28)


def both_points(backdrop: Backdrop, points: Sequence[tuple[float, float]]) -> list[Markup]:
    """An undefined point is left out."""
    return [
        mark(backdrop.x(x), backdrop.y(y))
        for (x, y), mark in zip(points, (marks.dot, marks.ring), strict=True)
        if not np.isnan(x + y)
    ]


def _with_key(ax: "Axes", names: Sequence[str], corner: str) -> "Axes":
    from matplotlib.lines import Line2D

    samples = [
        Line2D([], [], color=colour, linestyle=dash, marker="o", markerfacecolor=fill)
        for (colour, dash), fill in zip(_STYLES, (ACCENT, "none"), strict=True)
    ]
    key = ax.legend(samples, names, loc=corner, frameon=False, handlelength=2.8)  # type: ignore[call-overload]
    for text in key.get_texts():
        text.set_parse_math(False)
    return ax
