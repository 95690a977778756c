import numpy as np
import pytest

from lessons_lib import ThresholdSweep
from lessons_lib.metrics import break_even_threshold


def test_elkan_2001():
    assert break_even_threshold(miss_cost=5, false_alarm_cost=1) == 1 / 6


def test_break_even_is_cheapest_on_calibrated_scores():
    random = np.random.default_rng(0)
    scores = random.random(200_000)
    sweep = ThresholdSweep.from_scores(random.random(len(scores)) < scores, scores)
    assert sweep.cheapest(miss_cost=5, false_alarm_cost=1) == pytest.approx(1 / 6, abs=0.015)


def test_free_mistakes_have_no_break_even():
    with pytest.raises(ValueError, match="Both mistakes are free"):
        break_even_threshold(miss_cost=0, false_alarm_cost=0)
