"""How the four outcomes are named and drawn, everywhere in the course.

The shape says what a case really is, and it is filled when the case was flagged, so the
outcomes can be told apart without colour. The colours suit light and dark pages.
"""

from dataclasses import dataclass

from lessons_lib.metrics import Cell

ACCENT = "#7c62e0"
GREY = "#858585"


@dataclass(frozen=True)
class Outcome:
    name: str
    term: str
    icon: str
    colour: str


OUTCOMES: dict[Cell, Outcome] = {
    "tp": Outcome("found", "true positive", "▲", "#1f7ae0"),
    "fn": Outcome("missed", "false negative", "△", "#d62f1a"),
    "fp": Outcome("false alarm", "false positive", "●", "#c78500"),
    "tn": Outcome("rightly cleared", "true negative", "○", GREY),
}


def tint(colour: str, strength: float = 0.13) -> str:
    """A see-through wash, which keeps the page's own text colour readable on top."""
    red, green, blue = bytes.fromhex(colour[1:])
    return f"rgba({red},{green},{blue},{strength})"
