import math

import pytest
from sklearn.metrics import cohen_kappa_score

from lessons_lib.metrics import ConfusionMatrix, chance_agreement, cohen_kappa
from lessons_lib.metrics.chance import seeded


def test_a_worked_example():
    pair = ConfusionMatrix(tp=30, fn=10, fp=2, tn=78)
    assert pair.accuracy == 0.9
    assert chance_agreement(pair) == pytest.approx(40 / 120 * 32 / 120 + 80 / 120 * 88 / 120)
    assert cohen_kappa(pair) == pytest.approx(0.763, abs=5e-4)


@pytest.mark.parametrize("seed", range(20))
def test_kappa_is_scikit_learns(seed):
    random = seeded(seed)
    first = random.random_sample(200) < random.uniform(0.05, 0.9)
    second = first ^ (random.random_sample(200) < random.random_sample())
    pair = ConfusionMatrix.from_labels(first, second)
    assert cohen_kappa(pair) == pytest.approx(cohen_kappa_score(first, second))


@pytest.mark.parametrize(("tp", "tn"), [(0, 100), (100, 0), (0, 0)])
def test_kappa_is_undefined_when_every_label_is_the_same(tp, tn):
    assert math.isnan(cohen_kappa(ConfusionMatrix(tp=tp, fn=0, fp=0, tn=tn)))


def test_a_labeller_who_never_flags_agrees_only_by_chance():
    assert cohen_kappa(ConfusionMatrix(tp=0, fn=10, fp=0, tn=90)) == 0
