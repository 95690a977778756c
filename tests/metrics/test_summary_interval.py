from operator import attrgetter

import numpy as np
import pytest
from scipy.stats import beta

from lessons_lib.metrics import ConfusionMatrix, summary_interval

MEASURES = [attrgetter(name) for name in ("f1", "balanced_accuracy", "mcc")]


def test_for_a_plain_share_it_is_the_jeffreys_interval():
    matrix = ConfusionMatrix(tp=20, fp=12, fn=8, tn=60)
    expected = beta.ppf([0.025, 0.975], 20.5, 8.5)
    assert summary_interval(matrix, attrgetter("recall")) == pytest.approx(expected, abs=0.015)


def test_it_holds_the_truth_about_95_times_in_100():
    truth = ConfusionMatrix(tp=6, fp=5, fn=4, tn=85)
    held = []
    for tp, fp, fn, tn in np.random.RandomState(0).multinomial(200, [0.06, 0.05, 0.04, 0.85], 60):
        test = ConfusionMatrix(tp=tp, fp=fp, fn=fn, tn=tn)
        for measure in MEASURES:
            low, high = summary_interval(test, measure)
            held.append(low <= measure(truth) <= high)
    assert 0.9 <= np.mean(held) < 1
