import pytest
from statsmodels.stats.contingency_tables import mcnemar

from lessons_lib import ConfusionMatrix
from lessons_lib.metrics import Disagreements, compare_models, mcnemar_p_value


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
