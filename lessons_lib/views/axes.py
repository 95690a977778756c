"""What all the course's matplotlib charts share."""

import math
from itertools import pairwise
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from lessons_lib.metrics import ThresholdSweep
from lessons_lib.metrics.sweep import usual_threshold
from lessons_lib.views.outcomes import GREY

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_SHARE_TICKS = [0, 0.25, 0.5, 0.75, 1]


def plain_axes(ax: "Axes | None", x_label: str, y_label: str) -> "Axes":
    """Quiet axes with these labels, on a new figure if `ax` is None."""
    if ax is None:
        from matplotlib import pyplot

        ax = pyplot.subplots()[1]
    ax.set_xlabel(x_label, parse_math=False)
    ax.set_ylabel(y_label, parse_math=False)
    ax.spines[["top", "right"]].set_visible(False)
    ax.spines[["left", "bottom"]].set_color(GREY)
    ax.tick_params(color=GREY)
    ax.grid(color=GREY, alpha=0.2)
    ax.set_axisbelow(True)
    return ax


def share_axes(ax: "Axes | None", x_label: str, y_label: str) -> "Axes":
    """Axes that both run from 0% to 100%."""
    ax = plain_axes(ax, x_label, y_label)
    labels = [f"{tick:.0%}" for tick in _SHARE_TICKS]
    ax.set_xticks(_SHARE_TICKS, labels)
    ax.set_yticks(_SHARE_TICKS, labels)
    ax.set(xlim=(0, 1), ylim=(0, 1))
    return ax


def round_up(value: float) -> float:
    """The next of 1, 2, 5, 10, 20, 50 and so on."""
    if value <= 0:
        return 1
    power = 10.0 ** math.floor(math.log10(value))
    return next(step * power for step in (1, 2, 5, 10) if step * power >= value)


def tidied(value: float) -> float:
    """Steps of 0.01 add up to values such as 0.5700000000000001."""
    return float(f"{value:.12g}")


def score_scale(thresholds: NDArray[Any]) -> tuple[float, float, float]:
    """Start, end and step for a threshold control or axis that covers every score."""
    scores = thresholds[1:]
    low, high = (float(scores[-1]), float(scores[0])) if len(scores) else (0, 1)
    if low >= 0 and high <= 1:
        if not 0 < high < 0.1:
            return 0, 1, 0.01
        low = 0
    step = round_up((high - low) / 200)
    # Rounded, or a top score that sits on a step could leave no stop that flags nothing.
    return math.floor(low / step) * step, (math.floor(round(high / step, 9)) + 1) * step, step


def starting_threshold(sweep: ThresholdSweep) -> float:
    """Where a control starts when nobody has said: the usual threshold, or else mid-scale."""
    start, end, step = score_scale(sweep.thresholds)
    middle = tidied(round((start + end) / 2 / step) * step)
    return usual_threshold(sweep.thresholds[1:]) or middle


def score_stops(sweep: ThresholdSweep) -> list[float]:
    """Every position of the threshold control."""
    start, end, step = score_scale(sweep.thresholds)
    return [tidied(start + i * step) for i in range(round((end - start) / step) + 1)]


def thinned(x: NDArray[Any], y: NDArray[Any], columns: int = 150) -> NDArray[np.intp]:
    """Positions of the points that shape a curve on a screen. `x` rises from 0 to 1 at most."""
    if len(x) <= 4 * columns:
        return np.arange(len(x))
    starts = np.searchsorted(x, np.linspace(0, 1, columns, endpoint=False))
    kept: set[int] = set()
    for start, end in pairwise(np.unique([0, *starts, len(x)]).tolist()):
        part = y[start:end]
        kept |= {start, start + int(part.argmin()), start + int(part.argmax()), end - 1}
    return np.array(sorted(kept))
