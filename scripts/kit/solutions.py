"""A way to meet each challenge, played through in the lesson's own explorer."""

import contextlib
import io
from dataclasses import dataclass
from pathlib import Path

from ipywidgets import RadioButtons

from lessons_lib.explorers import Challenge, Explorer
from lessons_lib.explorers.controls import Control
from lessons_lib.practice import lesson01
from scripts.course import shown
from scripts.kit.saving import KitError
from scripts.walkthrough import WALKTHROUGH

# However the tickets are sorted, the challenge is met.
_NO_ONE_ANSWER = lesson01.sorting


@dataclass(frozen=True)
class Solution:
    """Where to put each control, by its label, and what the explorer then says."""

    settings: dict[str, str]
    sentence: str


def solutions(path: Path) -> dict[Challenge, Solution]:
    with contextlib.redirect_stdout(io.StringIO()):
        explorers = shown(path, Explorer)
    challenges = [(explorer, each) for explorer in explorers for each in explorer.challenges]
    steps = WALKTHROUGH[path.name[:2]]
    return {
        challenge: _played(explorer, challenge, moves)
        for (explorer, challenge), (moves, _) in zip(challenges, steps, strict=True)
        if challenge not in _NO_ONE_ANSWER
    }


def _played(explorer: Explorer, challenge: Challenge, moves: dict[str, object]) -> Solution:
    try:
        explorer.move(**moves)
        if not explorer.met[explorer.challenges.index(challenge)]:
            raise KitError(f"The walkthrough’s moves no longer meet “{challenge.task}”")
        moved = [explorer.controls[name] for name in moves]
        return Solution({each.label: _reading(each) for each in moved}, explorer.scene.sentence)
    finally:
        explorer.reset()


def _reading(control: Control) -> str:
    if isinstance(control.widget, RadioButtons):
        return str(control.widget.label)
    return f"{control.value:,.12g}"
