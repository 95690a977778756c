import numpy as np
import pytest
from sklearn.calibration import calibration_curve

from lessons_lib.metrics import calibration_bins


def test_agrees_with_scikit_learn(random):
    # Unrounded, because scikit-learn puts a score that is on an edge in the bin below.
    scores = random.beta(1, 3, random.choice([5, 300]))
    actual, count = random.random(len(scores)) < scores, int(random.integers(1, 12))
    shares, means = calibration_curve(actual, scores, n_bins=count, strategy="uniform")
    bins = calibration_bins(actual, scores, bins=count)
    assert [b.share_positive for b in bins] == pytest.approx(shares)
    assert [b.mean_score for b in bins] == pytest.approx(means)


@pytest.mark.parametrize("dtype", [np.float64, np.float32])
def test_a_score_on_an_edge_starts_its_bin(dtype):
    bins = calibration_bins([1] * 11, (np.arange(11) / 10).astype(dtype))
    assert [b.cases for b in bins] == [1] * 9 + [2]
    assert (bins[3].start, bins[3].end) == (0.3, 0.4)


def test_intervals_cover_about_95_in_100_for_calibrated_scores():
    random = np.random.default_rng(0)
    scores = random.random(200_000)
    bins = calibration_bins(random.random(len(scores)) < scores, scores, bins=2000)
    covered = [b.interval[0] <= b.mean_score <= b.interval[1] for b in bins]
    assert np.mean(covered) == pytest.approx(0.95, abs=0.015)


def test_no_cases_give_no_bins():
    assert calibration_bins([], []) == []


def test_bad_arguments_are_named():
    with pytest.raises(ValueError, match="these run from 5 to 80"):
        calibration_bins([0, 1], [5, 80])
    with pytest.raises(ValueError, match="bins must be at least 1"):
        calibration_bins([0, 1], [0.1, 0.8], bins=0)
