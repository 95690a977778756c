import numpy as np
import pytest
from scipy.stats import fisher_exact
from statsmodels.stats.contingency_tables import mcnemar

from lessons_lib import ConfusionMatrix
from lessons_lib.metrics import Comparison, Disagreements, compare_models, mcnemar_p_value
from lessons_lib.metrics.paired import fisher_p_value


def test_known_p_values():
    assert Disagreements(2, 10).p_value == pytest.approx(0.038574, abs=5e-7)
    assert mcnemar_p_value(0, 0) == 1


def test_agrees_with_statsmodels(random):
    only_a, only_b = random.poisson(random.choice([1, 5, 50, 100_000]), 2)
    theirs = mcnemar([[0, only_a], [only_b, 0]], exact=True).pvalue
    assert mcnemar_p_value(only_a, only_b) == pytest.approx(theirs)


def test_disagreements_are_counted_by_class():
    result = compare_models(list("ppppnn"), [1, 1, 1, 0, 0, 0], [1, 0, 0, 1, 1, 0], positive="p")
    assert (result.on_positives, result.on_negatives) == (Disagreements(2, 1), Disagreements(0, 1))


def test_disagreements_explain_the_gap_between_two_matrices(scored, random):
    actual, _ = scored
    flags = random.random((2, len(actual))) < 0.5
    a, b = (ConfusionMatrix.from_labels(actual, flagged) for flagged in flags)
    result = compare_models(actual, *flags)
    assert result.on_positives.only_a - result.on_positives.only_b == a.tp - b.tp
    assert result.on_negatives.only_a - result.on_negatives.only_b == a.fp - b.fp


def test_flags_must_be_true_or_false():
    with pytest.raises(ValueError, match="flagged_by_b must hold True or False"):
        compare_models([0, 1], [0, 1], ["no", "yes"])


def test_one_price_alone_gives_mcnemars_corrected_test():
    contest = Comparison(Disagreements(12, 30), Disagreements(0, 0))
    peer = mcnemar([[0, 12], [30, 0]], exact=False, correction=True).pvalue
    assert contest.cost_p_value(miss_cost=50, false_alarm_cost=900) == pytest.approx(peer)


def test_the_interval_of_a_lead_covers_the_true_lead():
    draws = np.random.RandomState(0).multinomial(80, [0.05, 0.15, 0.8], 2000)
    intervals = [Disagreements(a, b).lead_interval(80, 0.95) for a, b, _ in draws]
    assert 0.94 < np.mean([low <= 0.1 <= high for low, high in intervals]) < 0.98


def test_the_interval_of_a_lead_holds_zero_whenever_the_test_does():
    for split in (Disagreements(a, b) for a in range(15) for b in range(15)):
        low, high = split.lead_interval(28, 0.95)
        assert low <= 0 <= high or split.p_value < 0.05


def test_fishers_test_agrees_with_scipy(random):
    wholes = random.integers(1, random.choice([5, 50, 5000, 500_000]), 2)
    parts = random.binomial(wholes, random.random() * random.uniform(0.9, 1, 2))
    peer = fisher_exact([parts, wholes - parts]).pvalue
    assert fisher_p_value(*zip(parts, wholes, strict=True)) == pytest.approx(
        peer, rel=1e-6, abs=1e-15
    )


def test_nothing_to_compare():
    assert fisher_p_value((0, 0), (3, 9)) == fisher_p_value((0, 5), (0, 9)) == 1
