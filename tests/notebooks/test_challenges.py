"""Every challenge can be met, and is not met at the start. test_figures.py checks its words."""

import pytest

from lessons_lib.explorers import Explorer
from scripts.course import LESSONS, shown


@pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)
def test_every_challenge_can_be_met(path):
    for explorer in shown(path, Explorer):
        for index, challenge in enumerate(explorer.challenges):
            assert not any(explorer.met)
            explorer.move(**challenge.solution)
            assert explorer.met[index], challenge.task
            explorer.reset()
