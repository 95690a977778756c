"""The SVG marks that go on a backdrop. Positions are in pixels."""

import math
from collections.abc import Iterable, Sequence

from markupsafe import Markup

from lessons_lib.metrics import Cell
from lessons_lib.views.chart import Backdrop
from lessons_lib.views.outcomes import ACCENT, OUTCOMES

Point = tuple[float, float]

_PAGE = "var(--ba-page, white)"
_TRIANGLE = "m0-4.6l4.4 8h-8.8z"
_CIRCLE = "m-3.5 0a3.5 3.5 0 1 0 7 0a3.5 3.5 0 1 0-7 0"


def line(points: Iterable[Point], colour: str = ACCENT, width: float = 2, dash: str = "") -> Markup:
    return Markup(
        '<polyline points="{}" fill="none" stroke="{}" stroke-width="{}" stroke-dasharray="{}" '
        'stroke-linejoin="round"/>'
    ).format(_joined(points), colour, width, dash or "none")


def strokes(
    ends: Iterable[Sequence[Point]], colour: str, width: float, *, round_ends: bool = False
) -> Markup:
    """Many short lines as one element. With round ends, a line of no length is a dot."""
    return Markup('<path d="{}" stroke="{}" stroke-width="{}" stroke-linecap="{}"/>').format(
        "".join(f"M{_joined(pair)}" for pair in ends),
        colour,
        width,
        "round" if round_ends else "butt",
    )


def area(points: Iterable[Point], colour: str, opacity: float = 0.3) -> Markup:
    return Markup('<polygon points="{}" fill="{}" fill-opacity="{}"/>').format(
        _joined(points), colour, opacity
    )


def band(backdrop: Backdrop, start: float, end: float, colour: str, opacity: float) -> Markup:
    """A wash over the full height of the axes."""
    top, bottom = backdrop.top, backdrop.bottom
    return area([(start, top), (end, top), (end, bottom), (start, bottom)], colour, opacity)


def upright(backdrop: Backdrop, x: float, colour: str = ACCENT, dash: str = "") -> Markup:
    return line([(x, backdrop.top), (x, backdrop.bottom)], colour, dash=dash)


def dot(x: float, y: float, colour: str = ACCENT) -> Markup:
    return Markup(
        '<circle cx="{}" cy="{}" r="6" fill="{}" stroke-width="2" style="stroke:{}"/>'
    ).format(x, y, colour, _PAGE)


def ring(x: float, y: float) -> Markup:
    return Markup(
        '<circle cx="{}" cy="{}" r="9" fill="none" stroke="currentColor" stroke-width="2"/>'
    ).format(x, y)


def cases(points: Iterable[Point], cell: Cell) -> Markup:
    """One icon per case, in its outcome's shape and colour."""
    shape = _TRIANGLE if cell in ("tp", "fn") else _CIRCLE
    colour = OUTCOMES[cell].colour
    return Markup('<path d="{}" fill="{}" stroke="{}" stroke-width="1.3"/>').format(
        "".join(f"M{x:g} {y:g}{shape}" for x, y in points),
        colour if cell in ("tp", "fp") else "none",
        colour,
    )


def label(x: float, y: float, text: str, anchor: str = "start", cell: Cell | None = None) -> Markup:
    """Text with a halo, so that a line behind it cannot spoil it, after `cell`'s icon."""
    icon = (
        Markup('<tspan fill="{0.colour}">{0.icon} </tspan>').format(OUTCOMES[cell]) if cell else ""
    )
    return Markup(
        '<text x="{}" y="{}" text-anchor="{}" font-weight="600" paint-order="stroke" '
        'stroke-width="3" stroke-linejoin="round" style="stroke:{}">{}{}</text>'
    ).format(x, y, anchor, _PAGE, icon, text)


def note(x: float, y: float, text: str, anchor: str = "start") -> Markup:
    """Quiet text, for what does not move."""
    return Markup('<text x="{}" y="{}" text-anchor="{}">{}</text>').format(x, y, anchor, text)


def curve(
    backdrop: Backdrop, points: Iterable[Point], colour: str = ACCENT, dash: str = ""
) -> Markup:
    """A line through points in the axes' own units. An undefined point is left out."""
    placed = ((backdrop.x(x), backdrop.y(y)) for x, y in points if not math.isnan(x + y))
    return line(placed, colour, 1.6, dash)


def no_dot(backdrop: Backdrop, reason: str) -> Markup:
    """Stands in for the dot of a point that is undefined."""
    return label(backdrop.left + 8, backdrop.bottom - 10, f"No dot: {reason}")


def _joined(points: Iterable[Point]) -> str:
    return " ".join(f"{x:g},{y:g}" for x, y in points)
