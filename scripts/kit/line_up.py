"""The call centre's scores as cards, and the places at which a room cuts the line.

A room holds the calls that score highest, and the rest stay in an envelope. So whatever its
size, it gets the very counts that the lessons do.
"""

from dataclasses import dataclass

import numpy as np

from lessons_lib.metrics import PRECISION, RECALL
from lessons_lib.stories import call_centre
from lessons_lib.views.grid import Grid, share_text
from lessons_lib.views.wording import amount, percent, threshold_text
from scripts.kit.pictures import prices

CARDS_ON_A_SHEET = 4
# The smallest deck goes past the cheapest threshold, or lower would always look cheaper.
DECKS = {"About 12": 20, "About 30": 32, "More": call_centre.matrix.total}
# The limit on reviews in lesson 06.
MAX_FLAGS = 12

_calls = call_centre.model

CUTS = {
    "brochure": 0.5,
    "dip": 0.46,
    "within_limit": _calls.cheapest(**prices(call_centre), max_flags=MAX_FLAGS),
    "cheapest": _calls.cheapest(**prices(call_centre)),
    "too_low": 0.3,
    "nearly_all": _calls.highest_reaching(recall=0.9),
    "all": _calls.highest_reaching(recall=1),
}


@dataclass(frozen=True)
class Call:
    score: float
    is_positive: bool


def calls() -> list[Call]:
    """Every call, the highest score first."""
    steps = zip(_calls.thresholds[1:], np.diff(_calls.tp), np.diff(_calls.fp), strict=True)
    return [
        Call(float(score), is_positive)
        for score, positives, negatives in steps
        for is_positive in [True] * positives + [False] * negatives
    ]


def decks() -> Grid:
    rows = []
    for room, size in DECKS.items():
        rest = calls()[size:]
        hidden = sum(call.is_positive for call in rest)
        lowest = min(cut for cut in CUTS.values() if _calls.at(cut).flagged <= size)
        envelope = f"{len(rest)} more calls, {hidden} {_calls.positive}" if rest else "none needed"
        rows.append([room, envelope, f"{size}", threshold_text(lowest)])
    return Grid(["People", "The note in the envelope", "Cards", "Lowest threshold"], rows, words=2)


def results() -> Grid:
    rows = [
        [
            threshold_text(cut),
            *map(amount, (m.flagged, m.tp, m.fp)),
            share_text(*PRECISION.parts(m)),
            amount(m.fn),
            share_text(*RECALL.parts(m)),
            percent(m.accuracy),
            amount(m.cost(**prices(call_centre))),
        ]
        for cut in CUTS.values()
        for m in [_calls.at(cut)]
    ]
    seen = ["Threshold", "Flagged", "Found", "False alarms", "Precision"]
    return Grid([*seen, "Missed", "Recall", "Accuracy", f"Cost ({call_centre.cost_unit})"], rows)
