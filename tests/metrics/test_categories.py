from math import isnan, nan

import numpy as np
import pytest
from sklearn import metrics as sk

from lessons_lib import ConfusionMatrix
from lessons_lib.metrics import CategoryMatrix


def test_a_category_that_is_only_predicted():
    m = CategoryMatrix.from_labels(list("aab"), list("acb"))
    assert m.categories == ("a", "b", "c")
    assert m.counts.tolist() == [[1, 0, 1], [0, 1, 0], [0, 0, 0]]
    assert isnan(m.fold("c").recall)
    assert (m.macro_recall, m.macro_f1) == pytest.approx((0.75, 5 / 6))


def test_a_category_that_is_never_predicted():
    m = CategoryMatrix.from_labels(["Security"] * 28 + ["Network"] * 72, ["Network"] * 100)
    assert np.isnan([m.macro_precision, m.weighted_precision]).all()
    assert m.never_predicted == ("Security",)
    assert (m.macro_recall, m.do_nothing_accuracy) == (0.5, 0.72)


def test_actual_is_in_rows():
    m = CategoryMatrix(categories=["Security", "Network"], counts=[[20, 8], [12, 60]])
    assert m.fold("Security") == ConfusionMatrix(tp=20, fp=12, fn=8, tn=60)


def test_unanswered_cases_are_not_right(text_column):
    predicted = text_column([None, "a", "b", "b", "b"])
    m = CategoryMatrix.from_labels(list("aaabb"), predicted, answered=[0, 1, 1, 1, 0])
    assert m.unanswered.tolist() == [1, 1]
    assert (m.coverage, m.dashboard_precision, m.dashboard_recall) == (3 / 5, 2 / 3, 2 / 5)
    assert m.fold("a") == ConfusionMatrix(tp=1, fp=0, fn=2, tn=2)


def test_nothing_answered():
    m = CategoryMatrix.from_labels(["a", "b"], [None, None], answered=[False, False])
    assert (m.coverage, m.accuracy, m.macro_recall) == (0, 0, 0)
    assert isnan(m.dashboard_precision)


def test_no_cases():
    m = CategoryMatrix.from_labels([], [])
    assert np.isnan([m.accuracy, m.coverage, m.macro_f1, m.do_nothing_accuracy]).all()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"categories": ["a", "a"]}, "named twice"),
        ({"counts": [[1, 2]]}, "needs 2 rows"),
        ({"counts": [[1, 2], [3]]}, "needs 2 numbers"),
        ({"counts": [[1, 2], [3, -4]]}, "cannot be negative"),
        ({"unanswered": [1]}, "unanswered needs 2 numbers"),
    ],
)
def test_bad_counts_are_named(arguments, message):
    with pytest.raises(ValueError, match=message):
        CategoryMatrix(**{"categories": ["a", "b"], "counts": [[1, 2], [3, 4]], **arguments})


@pytest.mark.parametrize(
    ("actual", "predicted", "answered", "message"),
    [
        (range(201), range(201), None, "201 different labels, and the limit is 200"),
        (list("aab"), [None, "a", None], [0, 1, 1], "1 missing value, at position 2"),
        (list("aab"), [None, None, "a"], [0, 1, 1], "1 missing value, at position 1"),
        (list("ab"), list("ab"), [True], "answered has 1"),
        (list("ab"), list("ab"), ["yes", "no"], "answered must hold True or False"),
    ],
)
def test_bad_labels_are_named(actual, predicted, answered, message):
    with pytest.raises(ValueError, match=message):
        CategoryMatrix.from_labels(actual, predicted, answered=answered)


def test_an_unknown_category_lists_the_known_ones():
    with pytest.raises(ValueError, match="The categories are: 'a', 'b'"):
        CategoryMatrix.from_labels(list("ab"), list("ab")).fold("c")


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_agrees_with_scikit_learn_in_any_row_order(random):
    size = random.choice([1, 4, 12, 100])
    actual, predicted = random.choice(list("abcd"), size), random.choice(list("abcde"), size)
    answered = random.random(size) < random.choice([0.7, 1])
    # Columns with no label in common are refused.
    predicted[answered.argmax()] = actual[-1]
    m = CategoryMatrix.from_labels(actual, predicted, answered=answered)
    backwards = CategoryMatrix.from_labels(actual[::-1], predicted[::-1], answered=answered[::-1])
    np.testing.assert_equal(vars(m), vars(backwards))

    given = np.where(answered, predicted, "?")
    counts = sk.confusion_matrix(actual, given, labels=[*m.categories, "?"])
    assert np.column_stack([m.counts, m.unanswered]).tolist() == counts[:-1].tolist()
    assert m.accuracy == pytest.approx(sk.accuracy_score(actual, given))
    for mean in ("macro", "weighted"):
        precision, recall, f1, _ = sk.precision_recall_fscore_support(
            actual, given, labels=np.unique(actual), average=mean
        )
        expected = [precision if set(actual) <= set(given) else nan, recall, f1]
        ours = [getattr(m, f"{mean}_{metric}") for metric in ("precision", "recall", "f1")]
        assert ours == pytest.approx(expected, nan_ok=True)
