import dataclasses
from math import nan

import numpy as np
import pytest
from sklearn import metrics as sk

from lessons_lib import ConfusionMatrix
from lessons_lib.metrics import PRECISION, RECALL

DESK = ConfusionMatrix(tp=20, fp=12, fn=8, tn=60)


def near(expected):
    return pytest.approx(expected, nan_ok=True)


@pytest.mark.parametrize(
    ("tp", "fp", "fn", "tn", "accuracy", "precision", "recall", "f1"),
    [
        pytest.param(20, 12, 8, 60, 0.8, 0.625, 20 / 28, 2 / 3, id="service desk"),
        pytest.param(20, 8, 12, 60, 0.8, 20 / 28, 0.625, 2 / 3, id="errors swapped"),
        pytest.param(2, 0, 8, 90, 0.92, 1, 0.2, 1 / 3, id="callers"),
        pytest.param(0, 0, 10, 90, 0.9, nan, 0, 0, id="always calm"),
        pytest.param(0, 3, 4, 3, 0.3, 0, 0, 0, id="nothing found"),
        pytest.param(0, 0, 0, 0, nan, nan, nan, nan, id="no cases"),
    ],
)
def test_known_matrices(tp, fp, fn, tn, accuracy, precision, recall, f1):
    m = ConfusionMatrix(tp=tp, fp=fp, fn=fn, tn=tn)
    assert (m.accuracy, m.precision, m.recall, m.f1) == near((accuracy, precision, recall, f1))


def test_a_ratio_gives_its_counts_and_why_it_may_be_undefined():
    assert (PRECISION.parts(DESK), RECALL.parts(DESK)) == ((20, 32), (20, 28))
    assert PRECISION.why_undefined == "nothing was flagged"


def test_no_cases_leave_everything_undefined():
    m = ConfusionMatrix.from_labels([], [])
    assert np.isnan([m.mcc, m.balanced_accuracy, m.false_alarm_rate, m.prevalence]).all()


@pytest.mark.parametrize(("label", "positive"), [(0, None), ("Network", "Security")])
def test_one_class_is_still_two_by_two(label, positive):
    m = ConfusionMatrix.from_labels([label] * 5, [label] * 5, positive=positive)
    assert m == ConfusionMatrix(tp=0, fp=0, fn=0, tn=5)
    assert (m.accuracy, m.recall, m.mcc, m.balanced_accuracy) == near((1, nan, nan, nan))


@pytest.mark.parametrize("integer", [np.int32, np.int64])
def test_numpy_counts_do_not_overflow(integer):
    big, small = integer(90_000), integer(10_000)
    assert ConfusionMatrix(tp=big, fp=small, fn=small, tn=big).mcc == near(0.8)


def test_baselines_flip_and_cost():
    assert DESK.flagging_nothing() == ConfusionMatrix(tp=0, fp=0, fn=28, tn=72)
    assert DESK.flagging_everything() == ConfusionMatrix(tp=28, fp=72, fn=0, tn=0)
    assert DESK.flipped() == ConfusionMatrix(tp=60, fp=8, fn=12, tn=20)
    assert DESK.cost(miss_cost=5, false_alarm_cost=1) == 52


def test_f_beta_runs_from_precision_to_recall():
    assert (DESK.f_beta(0), DESK.f_beta(1e6)) == near((DESK.precision, DESK.recall))


def test_is_keyword_only_and_immutable():
    with pytest.raises(TypeError):
        ConfusionMatrix(20, 12, 8, 60)
    with pytest.raises(dataclasses.FrozenInstanceError):
        DESK.tp = 21


@pytest.mark.parametrize(
    ("count", "error", "message"),
    [
        (-1, ValueError, "fn counts cases, so it cannot be negative"),
        (2.5, ValueError, "fn counts cases, so it must be a whole number"),
        (np.inf, ValueError, "whole number"),
        (nan, ValueError, "fn must be a number, but it is missing"),
        ("8", TypeError, "fn must be a number, but it is '8'"),
        (True, TypeError, "fn must be a number"),
        (None, TypeError, "fn must be a number"),
    ],
)
def test_bad_counts_are_named(count, error, message):
    with pytest.raises(error, match=message):
        ConfusionMatrix(tp=20, fp=12, fn=count, tn=60)


@pytest.mark.parametrize("beta", [-1, np.inf])
def test_bad_beta_is_named(beta):
    with pytest.raises(ValueError, match="beta must be 0 or more"):
        DESK.f_beta(beta)


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_agrees_with_scikit_learn(scored, random):
    actual, scores = scored
    predicted = scores >= random.choice([0, 0.3, 0.5, 0.7, 2])
    m = ConfusionMatrix.from_labels(actual, predicted)
    counts = sk.confusion_matrix(actual, predicted, labels=[True, False])
    assert [[m.tp, m.fn], [m.fp, m.tn]] == counts.tolist()
    assert m.accuracy == near(sk.accuracy_score(actual, predicted))
    assert m.prevalence == near(actual.mean())
    for beta in (0.5, 1, 2):
        theirs = sk.precision_recall_fscore_support(
            actual, predicted, beta=beta, average="binary", zero_division=nan
        )
        assert (m.precision, m.recall, m.f_beta(beta)) == near(theirs[:3])
    specificity = sk.recall_score(actual, predicted, pos_label=False, zero_division=nan)
    assert m.false_alarm_rate == near(1 - specificity)
    # scikit-learn gives these two a number even where they are undefined.
    both_occur, both_predicted = len(set(actual)) == 2, len(set(predicted)) == 2
    balanced, mcc = (
        f(actual, predicted) for f in (sk.balanced_accuracy_score, sk.matthews_corrcoef)
    )
    assert m.balanced_accuracy == near(balanced if both_occur else nan)
    assert m.mcc == near(mcc if both_occur and both_predicted else nan)
