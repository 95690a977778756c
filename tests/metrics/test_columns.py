import re
from decimal import Decimal

import numpy as np
import pandas as pd
import pytest

from lessons_lib import ConfusionMatrix, ThresholdSweep
from lessons_lib.metrics import CategoryMatrix, ConfidenceSweep, calibration_bins, compare_models

ACTUAL = [1, 1, 1, 0, 0, 0, 0, 0, 0, 0]
PREDICTED = [1, 0, 0, 1, 1, 1, 0, 0, 0, 0]
EXPECTED = ConfusionMatrix(tp=1, fn=2, fp=3, tn=4)
NULLABLE = ["Int64", "Float64", "boolean", "float64", "category", "object"]


def as_text(labels):
    return ["Security" if label else "Network" for label in labels]


def test_text_labels_in_any_form(text_column):
    actual, predicted = text_column(as_text(ACTUAL)), text_column(as_text(PREDICTED))
    m = ConfusionMatrix.from_labels(actual, predicted, positive="Security")
    assert (m, m.positive, m.negative) == (EXPECTED, "Security", "Network")


@pytest.mark.parametrize("dtype", [str, np.dtypes.StringDType()])
def test_numpy_text(dtype):
    actual, predicted = (np.array(as_text(labels), dtype=dtype) for labels in (ACTUAL, PREDICTED))
    assert ConfusionMatrix.from_labels(actual, predicted, positive="Security") == EXPECTED


@pytest.mark.parametrize("dtype", [*NULLABLE, "bool", "int8", "uint8"])
def test_booleans_and_ones_need_no_positive(dtype):
    assert ConfusionMatrix.from_labels(pd.Series(ACTUAL, dtype=dtype), PREDICTED) == EXPECTED


@pytest.mark.parametrize("positive", [0, False, np.int64(0)])
def test_zero_can_be_the_positive_class(positive):
    assert ConfusionMatrix.from_labels(ACTUAL, PREDICTED, positive=positive) == EXPECTED.flipped()


def test_unused_pandas_categories_are_no_labels():
    actual = pd.Categorical(as_text(ACTUAL), categories=["Network", "Printer", "Security"])
    m = ConfusionMatrix.from_labels(actual, as_text(PREDICTED), positive="Security")
    assert m.negative == "Network"


def test_every_other_label_is_negative():
    m = ConfusionMatrix.from_labels(["None", "nan", "a"], ["nan", "None", "a"], positive="a")
    assert (m, m.negative) == (ConfusionMatrix(tp=1, fp=0, fn=0, tn=2), "not a")


@pytest.mark.parametrize("dtype", [str, object])
def test_many_labels_and_rare_ones_are_all_seen(dtype):
    labels = np.array(["common"] * 5000 + [f"rare {n}" for n in range(30)], dtype=dtype)
    assert ConfusionMatrix.from_labels(labels, labels, positive="rare 29").tp == 1


@pytest.mark.parametrize("gap", [None, np.nan, pd.NA, "", "  "])
def test_missing_text_labels_are_counted_and_located(text_column, gap):
    with pytest.raises(ValueError, match=r"actual has 2 missing values, at positions 1, 3 \("):
        ConfusionMatrix.from_labels(text_column(["a", gap, "b", gap]), list("abab"), positive="a")


@pytest.mark.parametrize("dtype", NULLABLE)
def test_missing_numbers_are_counted_and_located(dtype):
    column = pd.Series([1, 0, None], dtype=dtype)
    with pytest.raises(ValueError, match="predicted has 1 missing value, at position 2"):
        ConfusionMatrix.from_labels([1, 0, 1], column)
    with pytest.raises(ValueError, match="scores has 1 missing value, at position 2"):
        ThresholdSweep.from_scores([1, 0, 1], column)


@pytest.mark.parametrize(
    ("actual", "predicted", "positive", "message"),
    [
        (["a", "b"], ["a", "b"], None, "The labels are: 'a', 'b'."),
        ([np.str_("a"), np.str_("b")], ["a", "b"], None, "The labels are: 'a', 'b'."),
        ([1, 2], [1, 2], None, "The labels are: 1, 2."),
        (["a", "b"], ["a", "b"], "c", "No case has the label 'c'. The labels are: 'a', 'b'."),
        (["a", "b"], ["a", "b"], pd.NA, "positive is missing"),
        (["Spam"], ["Spam"], "spam", "No case has the label 'spam'"),
        ([1, 1], [1, 1], "1", "No case has the label '1'"),
        ([0, 1], [0, 1, 1], None, "actual has 2 and predicted has 3"),
        ([0, 1], [0.2, 0.9], None, "predicted holds 0.2, which looks like a score"),
        ([0, 1], [Decimal("0.2"), 1], 1, "predicted holds 0.2, which looks like a score"),
        ([0, 1, 1], [20, 1, 90], 1, "predicted looks like scores"),
        (["a", "b"], ["yes", "no"], "a", "no label in common"),
        ([0, 1], ["0", "1"], 1, "mix text and numbers"),
        (["a", "b"], ["A ", "b"], "a", "'a' and 'A ' differ only in capitals or spaces"),
        ([[0, 1], [1, 0]], [0, 1], None, "one label per case"),
        ([(0,), (1,)], [0, 1], None, "one label per case"),
        (pd.DataFrame({"a": [0, 1]}), [0, 1], None, "single column, but its shape is (2, 1)"),
        (np.ma.array([0, 1], mask=[0, 1]), [0, 1], None, "1 missing value, at position 1"),
        (np.array(["a", ""]), ["a", "b"], "a", "1 missing value, at position 1"),
    ],
)
def test_bad_labels_are_named(actual, predicted, positive, message):
    with pytest.raises(ValueError, match=re.escape(message)):
        ConfusionMatrix.from_labels(actual, predicted, positive=positive)


@pytest.mark.parametrize("column", ["Final category", {0, 1}, {"a": 1}, 1, None])
def test_what_is_no_column_is_named(column):
    with pytest.raises(TypeError, match="actual must be a list, array or column"):
        ConfusionMatrix.from_labels(column, [0, 1])


def test_positive_is_one_label():
    with pytest.raises(TypeError, match="positive must be one label"):
        ConfusionMatrix.from_labels(["a"], ["a"], positive=["a"])


@pytest.mark.parametrize(
    "scores",
    [
        [0.57, 0.56],
        [Decimal("0.57"), Decimal("0.56")],
        [1, 0],
        [True, False],
        np.array([0.57, 0.56], dtype=np.float32),
        list(np.array([0.57, 0.56], dtype=np.float32)),
        np.array([200, 0], dtype=np.uint8),
        *(pd.Series([0.57, 0.56], dtype=d) for d in ("Float32", "Float64", "object", "category")),
    ],
)
def test_scores_in_any_form(scores):
    m = ThresholdSweep.from_scores([1, 0], scores).at(0.57)
    assert m == ConfusionMatrix(tp=1, fp=0, fn=0, tn=1)


@pytest.mark.parametrize(
    ("scores", "message"),
    [
        ([0.1, np.nan], "scores has 1 missing value, at position 1"),
        ([None, pd.NA], "scores has 2 missing values, at positions 0, 1"),
        ([0.1, np.inf], "infinity at position 1"),
        (["High", "Low"], "one number per case, but it holds 'High'"),
        (pd.Series(["0.1", "0.9"]), "one number per case, but it holds '0.1'"),
        (np.array(["2020-01-01", "2020-01-02"], dtype="M8[ns]"), "one number per case"),
        ([[0.9, 0.1], [0.2, 0.8]], "one number per case"),
        (np.eye(2), "single column"),
        ([0.1], "actual has 2 and scores has 1"),
    ],
)
def test_bad_scores_are_named(scores, message):
    with pytest.raises(ValueError, match=re.escape(message)):
        ThresholdSweep.from_scores([0, 1], scores)


def test_input_is_left_as_it_was():
    scores = np.array([0.9, 0.1, 0.5])
    ThresholdSweep.from_scores([1, 0, 1], scores)
    assert scores.tolist() == [0.9, 0.1, 0.5]
    assert scores.flags.writeable


@pytest.mark.parametrize(
    "count",
    [
        ConfusionMatrix.from_labels,
        CategoryMatrix.from_labels,
        ThresholdSweep.from_scores,
        calibration_bins,
        lambda a, b: compare_models(a, a, b),
        lambda a, b: ConfidenceSweep.from_labels(a, a, b),
    ],
)
def test_one_index_in_two_orders_is_refused_with_both_cures(count):
    actual = pd.Series([1, 1, 0, 0])
    with pytest.raises(ValueError, match=r"different order.*\.loc\[actual\.index\].*to_numpy"):
        count(actual, actual[::-1])
    count(actual, actual[::-1].loc[actual.index])
    count(actual, actual.set_axis([7, 3, 9, 8]))


def test_categories_need_a_label_in_common():
    with pytest.raises(ValueError, match="no label in common"):
        CategoryMatrix.from_labels(["Spam", "Ham"], ["1", "0"])


def test_the_metrics_know_the_spellings_that_the_report_merges():
    with pytest.raises(ValueError, match="two spellings of one label"):
        CategoryMatrix.from_labels(["Spam", "Ham"], ["**Spam**", "Ham"])
