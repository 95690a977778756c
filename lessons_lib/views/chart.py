"""A chart in two layers: matplotlib draws a backdrop once, and SVG marks move on top.

Redrawing with matplotlib takes tens of milliseconds, too slow to follow a drag.
"""

import hashlib
import io
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Self

from markupsafe import Markup

from lessons_lib.views.templating import render

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_STYLE: dict[Any, Any] = {"svg.fonttype": "none", "svg.hashsalt": "lessons", "font.size": 12}


@dataclass(frozen=True)
class Backdrop:
    """The fixed part of a chart, and where its data coordinates fall in pixels."""

    drawing: Markup
    key: str
    width: int
    height: int
    left: float
    right: float
    top: float
    bottom: float
    x_range: tuple[float, float]
    y_range: tuple[float, float]

    @classmethod
    def draw(
        cls,
        paint: Callable[["Axes"], object],
        *,
        width: int = 360,
        height: int = 250,
        left: int = 58,
        top: int = 14,
    ) -> Self:
        """Have `paint` draw on axes with linear scales. Sizes and margins are in pixels."""
        import matplotlib.style
        from matplotlib.figure import Figure

        right, bottom = width - 18, height - 42
        with matplotlib.style.context(["default", _STYLE]):
            figure = Figure(figsize=(width / 72, height / 72))
            figure.subplots_adjust(
                left / width, 1 - bottom / height, right / width, 1 - top / height
            )
            ax = figure.add_subplot()
            paint(ax)
            # Clip paths stop working inside the hidden element that holds the backdrops.
            for artist in figure.findobj():
                artist.set_clip_on(False)
            file = io.StringIO()
            figure.savefig(file, format="svg", transparent=True)
        drawing = _themed(file.getvalue())
        key = "ba-" + hashlib.sha256(drawing.encode()).hexdigest()[:12]
        return cls(
            drawing, key, width, height, left, right, top, bottom, ax.get_xlim(), ax.get_ylim()
        )

    def x(self, value: float) -> float:
        return _scaled(value, self.x_range, self.left, self.right)

    def y(self, value: float) -> float:
        return _scaled(value, self.y_range, self.bottom, self.top)


@dataclass(frozen=True)
class Chart:
    backdrop: Backdrop
    marks: Sequence[Markup]
    description: str

    def layer(self) -> Markup:
        """The marks, over a reference to a backdrop that is already on the page."""
        return render("chart.html", chart=self, whole=False)

    def whole(self) -> Markup:
        """One self-contained picture."""
        return render("chart.html", chart=self, whole=True)


def _scaled(value: float, span: tuple[float, float], start: float, end: float) -> float:
    """A value beyond the axis, such as an infinite threshold, lands on its edge."""
    along = min(max((value - span[0]) / (span[1] - span[0]), 0), 1)
    return round(float(start + along * (end - start)), 1)


def _themed(svg: str) -> Markup:
    """The figure alone, taking the page's font and text colour so that it suits any theme."""

    def restyle(tag: re.Match[str]) -> str:
        text = re.sub(r"font-family: [^;\"]*;?", "", tag[0])
        text = re.sub(r' id="[a-z.0-9]+_\d+"', "", text)
        return text.replace("#000000", "currentColor")

    figure = svg[svg.index('<g id="figure_1">') : svg.rindex("</svg>")]
    return Markup(re.sub(r"<[^>]*>", restyle, re.sub(r"\s*\n\s*", " ", figure)))
