import numpy as np
import pytest

from lessons_lib import ThresholdSweep
from lessons_lib.metrics import cross_validated_cost, stratified_split

PRICES = {"miss_cost": 5, "false_alarm_cost": 1}


def test_a_split_shares_out_each_label(scored):
    actual, _ = scored
    first, second = stratified_split(actual, share=0.7)
    assert sorted([*first, *second]) == list(range(len(actual)))
    for members in (actual, ~actual):
        assert abs(members[first].sum() - 0.7 * members.sum()) <= 0.5 + 1e-9


def test_a_split_follows_its_seed():
    first, again, other = (stratified_split(list("ab") * 20, seed=s)[0].tolist() for s in (1, 1, 2))
    assert first == again != other


def test_cost_equals_refitting_on_the_same_folds(scored):
    actual, scores = scored
    order = np.argsort(-scores)
    actual, scores = actual[order], scores[order]
    dealer, folds = np.random.default_rng(7), np.empty(len(actual))
    for members in (actual, ~actual):
        folds[members] = dealer.permutation(members.sum()) % 5
    expected = 0
    for held in (folds == fold for fold in range(5)):
        threshold = ThresholdSweep.from_scores(actual[~held], scores[~held]).cheapest(**PRICES)
        flagged = scores >= threshold
        expected += 5 * np.sum(held & actual & ~flagged) + np.sum(held & ~actual & flagged)
    sweep = ThresholdSweep.from_scores(actual, scores)
    assert cross_validated_cost(sweep, **PRICES, seed=7) == expected


def test_it_removes_the_flattery_of_scoring_on_the_same_cases():
    # With these costs and useless scores, every threshold costs 100 on average.
    random = np.random.default_rng(0)
    sweeps = [
        ThresholdSweep.from_scores([1] * 20 + [0] * 100, random.random(120)) for _ in range(150)
    ]
    assert np.mean([sweep.costs(**PRICES).min() for sweep in sweeps]) < 90
    honest = np.mean([cross_validated_cost(sweep, **PRICES) for sweep in sweeps])
    assert honest == pytest.approx(100, abs=4)


def test_unanswered_positives_cost_a_miss_each():
    sweep = ThresholdSweep.from_scores([1, 0] * 20, [0.9, 0.1] * 20)
    assert cross_validated_cost(sweep.with_unanswered(positives=3, negatives=4), **PRICES) == 15


def test_bad_arguments_are_named():
    with pytest.raises(ValueError, match="at least 2 folds"):
        cross_validated_cost(ThresholdSweep.from_scores([1], [1]), **PRICES, folds=1)
    with pytest.raises(ValueError, match="share must be above 0 and below 1"):
        stratified_split([0, 1], share=50)
