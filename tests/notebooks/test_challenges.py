"""Every challenge can be met, is not met at the start, and says what is true there."""

import re

import pytest

from lessons_lib.explorers import Explorer
from scripts.course import LESSONS, shown

# Figures in a challenge's closing words that its solution puts on show.
QUOTED = {
    "01/building-1": "28 32 20",
    "01/building-2": "8 12",
    "02/doing_nothing-3": "80% 8",
    "03/at_the_desk-1": "20 25",
    "03/at_the_desk-2": "4 5 24",
    "03/gaming-1": "9",
    "03/gaming-2": "0",
    "04/losing-2": "15",
    "04/losing-3": "100 500",
    "04/swapping-2": "62.5%",
    "04/swapping-3": "28%",
    "05/at_the_desk-1": "85% 0.62 11",
    "05/at_the_desk-2": "0.42 24 28",
    "05/in_the_call_centre-1": "90%",
    "06/at_the_desk-1": "310",
    "06/at_the_desk-2": "0.62",
    "06/at_the_desk-3": "0.80",
    "06/with_a_limit-1": "0.38 680",
    "06/with_a_limit-2": "560",
    "07/reading-2": "1.95",
    "07/weighing-1": "0.5",
    "08/diluting-1": "81 82",
    "08/diluting-2": "89",
    "10/folding-1": "79",
    "10/folding-2": "27 77",
    "11/slicing-1": "37.4% 34 64",
}


def figures(text):
    return set(re.findall(r"\d+(?:[.,]\d+)*%?", text))


@pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)
def test_every_challenge_can_be_met(path):
    keys = set()
    for explorer in shown(path, Explorer):
        for index, challenge in enumerate(explorer.challenges):
            assert not any(explorer.met)
            explorer.move(**challenge.solution)
            assert explorer.met[index], challenge.task
            on_show = figures(
                explorer.scene.sentence + re.sub(r"<[^>]*>", " ", str(explorer.picture))
            )
            quoted = figures(QUOTED.get(challenge.key, ""))
            assert quoted <= on_show & figures(challenge.lesson), challenge.task
            keys.add(challenge.key)
            explorer.reset()
    assert {key for key in QUOTED if key[:2] == path.name[:2]} <= keys
