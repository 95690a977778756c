from math import inf, nan

import numpy as np
import pytest

from lessons_lib.metrics import CategoryMatrix, ConfidenceSweep


def test_worked_example_with_a_gap():
    sweep = ConfidenceSweep.from_labels(
        list("aabb"), ["a", None, "a", "b"], [90, None, 60, 40], answered=[1, 0, 1, 1]
    )
    assert sweep.cutoffs.tolist() == [inf, 90, 60, 40]
    assert sweep.coverages.tolist() == [0, 0.25, 0.5, 0.75]
    assert sweep.dashboard_precisions == pytest.approx([nan, 1, 1 / 2, 2 / 3], nan_ok=True)


def test_a_slider_stop_keeps_its_own_confidence():
    assert ConfidenceSweep.from_labels(["a"], ["a"], [0.57]).at(0.5700000000000001).answered == 1


def test_an_answer_needs_a_confidence():
    with pytest.raises(ValueError, match="confidence has 1 missing value, at position 1"):
        ConfidenceSweep.from_labels(list("aab"), list("aab"), [nan, nan, 0.5], answered=[0, 1, 1])


def test_curves_and_matrices_equal_counting(scored, random):
    _, confidence = scored
    actual, predicted = random.choice(list("abc"), (2, len(confidence)))
    # Columns with no label in common are refused.
    actual[:3] = list("abc")[: len(actual)]
    predicted = np.where(np.isin(predicted, actual), predicted, "a")
    answered = random.random(len(confidence)) < random.choice([0, 0.8, 0.8, 1])
    sweep = ConfidenceSweep.from_labels(actual, predicted, confidence, answered=answered)
    for stop, cutoff in list(enumerate(sweep.cutoffs))[::3]:
        m = CategoryMatrix.from_labels(
            actual, predicted, answered=answered & (confidence >= cutoff)
        )
        assert (sweep.at(cutoff).answered, sweep.at(cutoff).right) == (m.answered, m.right)
        curves = sweep.coverages, sweep.dashboard_precisions
        assert [curve[stop] for curve in curves] == pytest.approx(
            [m.coverage, m.dashboard_precision], nan_ok=True
        )
