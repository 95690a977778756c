"""An SVG chart in two layers: a backdrop that is drawn once, and marks that move on top."""

import base64
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from markupsafe import Markup

from lessons_lib.views.axes import Axis
from lessons_lib.views.templating import render


@dataclass(frozen=True)
class Backdrop:
    """Axes and the marks that stay fixed on them. Sizes and margins are in pixels."""

    across: Axis
    up: Axis
    width: int = 360
    height: int = 250
    left: int = 60
    top: int = 14
    fixed: tuple[Markup, ...] = ()

    @property
    def right(self) -> int:
        return self.width - 20

    @property
    def bottom(self) -> int:
        return self.height - 42

    def x(self, value: float) -> float:
        return _scaled(value, self.across, self.left, self.right)

    def y(self, value: float) -> float:
        return _scaled(value, self.up, self.bottom, self.top)

    def plus(self, *marks: Markup) -> Self:
        return replace(self, fixed=self.fixed + marks)

    @cached_property
    def drawing(self) -> Markup:
        return render("backdrop.html", axes=self)


@dataclass(frozen=True)
class Chart:
    backdrop: Backdrop
    marks: Sequence[Markup]
    description: str

    def whole(self) -> Markup:
        """Inline SVG, which takes the page's font and colours."""
        return render("chart.html", chart=self, alone=False)

    def picture(self) -> Markup:
        """An image, for a saved notebook: JupyterLab strips inline SVG from an untrusted one."""
        svg = base64.b64encode(render("chart.html", chart=self, alone=True).encode()).decode()
        return Markup(
            '<img alt="{}" src="data:image/svg+xml;base64,{}" '
            'style="display:block;width:100%;max-width:{}px;border-radius:6px">'
        ).format(self.description, svg, round(1.2 * self.backdrop.width))


def _scaled(value: float, axis: Axis, start: float, end: float) -> float:
    """A value beyond the axis, such as an infinite threshold, lands on its edge."""
    along = min(max((value - axis.low) / (axis.high - axis.low), 0), 1)
    return round(float(start + along * (end - start)), 1)
