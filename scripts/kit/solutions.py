"""A way to meet each challenge, played through in the lesson's own explorer."""

import contextlib
import io
from dataclasses import dataclass
from pathlib import Path

from lessons_lib.explorers import Challenge, Explorer
from scripts.course import shown
from scripts.kit.saving import KitError


@dataclass(frozen=True)
class Solution:
    """Where to put each control, by its label, and what the explorer then says."""

    settings: dict[str, str]
    sentence: str


def solutions(path: Path) -> dict[Challenge, Solution]:
    with contextlib.redirect_stdout(io.StringIO()):
        explorers = shown(path, Explorer)
    return {
        challenge: _played(explorer, challenge)
        for explorer in explorers
        # A list of things to answer meets its challenge whatever the answers are.
        if explorer.layout != "list"
        for challenge in explorer.challenges
    }


def _played(explorer: Explorer, challenge: Challenge) -> Solution:
    try:
        explorer.move(**challenge.solution)
        if not explorer.met[explorer.challenges.index(challenge)]:
            raise KitError(f"Its solution no longer meets “{challenge.task}”")
        moved = [explorer.controls[name] for name in challenge.solution]
        return Solution({each.label: each.reading for each in moved}, explorer.scene.sentence)
    finally:
        explorer.reset()
