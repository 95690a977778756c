import numpy as np
import pytest

from lessons_lib.metrics import ConfusionMatrix, HeldOutContest, ThresholdSweep
from lessons_lib.stories.real import load_breaches

breaches = load_breaches()
HACKED, BY_RULE = breaches.actual == "Hacking", breaches.server_rule == "Hacking"


def test_a_perfect_model_saves_all_that_the_rival_costs():
    prices = {"miss_cost": 100, "false_alarm_cost": 10}
    saving = HeldOutContest(HACKED, HACKED * 1.0, BY_RULE).saving(**prices)
    assert saving.amount == ConfusionMatrix.from_labels(HACKED, BY_RULE).cost(**prices)
    assert 0 < saving.low < saving.amount < saving.high


def test_the_interval_holds_what_the_chosen_threshold_really_saves():
    """The breaches stand for all cases, and each test is a random sample of them."""
    model = ThresholdSweep.from_scores(HACKED, breaches.score)
    rule = ConfusionMatrix.from_labels(HACKED, BY_RULE)
    held = []
    for rows in np.random.RandomState(0).randint(len(HACKED), size=(80, len(HACKED))):
        contest = HeldOutContest(HACKED[rows], breaches.score[rows], BY_RULE[rows])
        test = ThresholdSweep.from_scores(HACKED[rows], breaches.score[rows])
        for price in (30, 50, 70, 100, 200):
            prices = {"miss_cost": price, "false_alarm_cost": 10}
            truth = rule.cost(**prices) - model.at(test.cheapest(**prices)).cost(**prices)
            saving = contest.saving(**prices)
            held.append(saving.low <= truth <= saving.high)
    assert np.mean(held) == pytest.approx(0.95, abs=0.035)
