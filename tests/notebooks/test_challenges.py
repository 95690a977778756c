"""Every challenge can be met, is not met at the start, and says what is true there."""

import re

import pytest

from lessons_lib.explorers import Explorer
from scripts.course import LESSONS, shown
from scripts.walkthrough import WALKTHROUGH


def figures(text):
    return set(re.findall(r"\d+(?:[.,]\d+)*%?", text))


@pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)
def test_every_challenge_can_be_met(path):
    challenges = [(e, i) for e in shown(path, Explorer) for i in range(len(e.challenges))]
    for (explorer, index), (moves, quoted) in zip(
        challenges, WALKTHROUGH[path.name[:2]], strict=True
    ):
        challenge = explorer.challenges[index]
        assert not any(explorer.met)
        explorer.move(**moves)
        assert explorer.met[index], challenge.task
        on_show = figures(explorer.scene.sentence + re.sub(r"<[^>]*>", " ", explorer.picture.value))
        assert figures(quoted) <= on_show & figures(challenge.lesson), challenge.task
        explorer.reset()
