"""The figures of lesson 14."""

from collections import Counter

from benchmarks.desk import ALL_KNOWING, BUYERS
from lessons_lib import stories
from lessons_lib.desk.vendors import SOUND
from lessons_lib.desk.world import FACTORY_THRESHOLD
from tests.desk.dealt import cases, is_worth_buying, simulation


def lesson14():
    split = Counter((case.kind is SOUND, bool(is_worth_buying(case))) for case in cases())
    worth = split[True, True] + split[False, True]
    means = {name: simulation().mean(name) for name in (*BUYERS, ALL_KNOWING)}

    # What the lesson and its prediction say in words.
    assert 0.45 < worth / len(cases()) < 0.55
    assert 0.45 < split[False, True] / worth < 0.5
    assert round(3 * means["Follow the course"] / means[ALL_KNOWING], 1) == 2
    assert [mean > 0 for mean in means.values()] == [False] * 3 + [True] * 4

    table = tuple(split[sound, pays] for sound in (True, False) for pays in (True, False))
    return {
        "rules": [FACTORY_THRESHOLD],
        "refusing": [len(cases()), table, worth],
        "buyers": [tuple(mean for mean in means.values() if mean)],
        "recap": [stories.call_centre.matrix.accuracy],
        "stuck": [(4, 3, 6, 7, 8, 9, 10)],
    }
