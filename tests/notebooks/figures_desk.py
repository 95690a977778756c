"""The figures of lesson 14."""

from collections import Counter

import numpy as np

from benchmarks.desk import ALL_KNOWING, BUYERS, BY_THE_COURSE
from lessons_lib import stories
from lessons_lib.desk.answers import COUNTS, CURVE, OWN_TEST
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
    assert all(0.5 < means[buyer] / means[ALL_KNOWING] < 0.6 for buyer in BY_THE_COURSE)
    lead, margin = simulation().lead(*BY_THE_COURSE)
    assert abs(lead) < margin
    assert [mean > 0 for mean in means.values()] == [False] * 3 + [True] * 4

    table = tuple(split[sound, pays] for sound in (True, False) for pays in (True, False))
    return {
        "rules": [FACTORY_THRESHOLD, (COUNTS, CURVE, OWN_TEST)],
        "refusing": [len(cases()), table, worth],
        "buyers": [tuple(mean for mean in means.values() if mean)],
        "luck": [np.mean(np.less(simulation().savings[buyer], 0)) for buyer in BY_THE_COURSE],
        "recap": [stories.call_centre.matrix.accuracy],
        "stuck": [(3, 6, 7, 8, 9, 4, 10)],
    }
