from itertools import permutations
from math import inf, isnan

import numpy as np
import pytest
from sklearn import metrics as sk

from lessons_lib import ConfusionMatrix, ThresholdSweep


def test_fawcett_2006():
    sweep = ThresholdSweep.from_scores(list("ppnpppnnpnpnpnnnpnpn"), range(20, 0, -1), positive="p")
    assert sweep.roc_auc == pytest.approx(0.68)
    assert sweep.average_precision == pytest.approx(0.735748, abs=5e-7)
    assert max(sweep.at(threshold).accuracy for threshold in sweep.thresholds) == 0.7


def test_tied_scores_in_any_order():
    for actual in permutations([1, 0, 1, 0]):
        sweep = ThresholdSweep.from_scores(actual, [0.5] * 4)
        assert (sweep.roc_auc, sweep.average_precision) == (0.5, 0.5)


def test_average_precision_is_a_sum_of_steps():
    sweep = ThresholdSweep.from_scores([0, 0, 1, 1], [0.1, 0.4, 0.35, 0.8])
    assert sweep.average_precision == pytest.approx(5 / 6)


def test_a_score_at_the_threshold_is_flagged():
    sweep = ThresholdSweep.from_scores([1], [0.5])
    assert [sweep.at(t).tp for t in (-inf, 0.5, 0.5000001, inf)] == [1, 1, 0, 0]


def test_a_score_a_hair_above_the_threshold_is_flagged():
    score = np.nextafter(0.57, 0)
    assert ThresholdSweep.from_scores([1], [score]).at(np.nextafter(score, 0)).tp == 1


@pytest.mark.parametrize("dtype", [np.float64, np.float32])
@pytest.mark.parametrize("stops", [np.linspace(0, 1, 101), np.arange(101) * 0.01])
def test_every_slider_stop_flags_its_own_score(dtype, stops):
    sweep = ThresholdSweep.from_scores([1] * 101, (np.arange(101) / 100).astype(dtype))
    assert [sweep.at(stop).tp for stop in stops] == list(range(101, 0, -1))


@pytest.mark.parametrize("actual", [[0, 0], []])
def test_without_positives_the_areas_are_undefined(actual):
    sweep = ThresholdSweep.from_scores(actual, [0.2] * len(actual))
    assert np.isnan([sweep.roc_auc, sweep.average_precision]).all()
    assert isnan(sweep.highest_reaching(recall=0.5))
    assert sweep.at(0.5) == ConfusionMatrix(tp=0, fp=0, fn=0, tn=len(actual))


def test_cheapest_may_be_to_flag_nothing():
    sweep = ThresholdSweep.from_scores([0, 0, 1], [0.9, 0.8, 0.1])
    assert sweep.cheapest(miss_cost=1, false_alarm_cost=1) == inf
    assert sweep.at(inf).cost(miss_cost=1, false_alarm_cost=1) == 1


def test_a_tie_in_cost_survives_rounding():
    sweep = ThresholdSweep.from_scores([0, 1, 1, 1], [0.5] * 4)
    assert sweep.cheapest(miss_cost=0.1, false_alarm_cost=0.3) == inf


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda s: s.at(np.nan), "threshold must be a number"),
        (lambda s: s.cheapest(miss_cost=-1, false_alarm_cost=1), "miss_cost cannot be negative"),
        (lambda s: s.cheapest(miss_cost=1, false_alarm_cost=inf), "cannot be infinite"),
        (lambda s: s.cheapest(miss_cost=1, false_alarm_cost=1, max_flags=-1), "max_flags"),
        (lambda s: s.highest_reaching(recall=80), "recall must lie between 0 and 1"),
        (lambda s: s.with_unanswered(positives=-1, negatives=0), "positives counts cases"),
    ],
)
def test_bad_arguments_are_named(call, message):
    with pytest.raises(ValueError, match=message):
        call(ThresholdSweep.from_scores([0, 1], [0.2, 0.8]))


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_agrees_with_scikit_learn(scored):
    actual, scores = scored
    sweep = ThresholdSweep.from_scores(actual, scores)
    precisions, recalls, thresholds = sk.precision_recall_curve(actual, scores)
    assert sweep.thresholds[:0:-1].tolist() == thresholds.tolist()
    assert sweep.precisions[:0:-1] == pytest.approx(precisions[:-1])
    rates, _, _ = sk.roc_curve(actual, scores, drop_intermediate=False)
    assert sweep.false_alarm_rates == pytest.approx(rates, nan_ok=True)
    assert sweep.roc_auc == pytest.approx(sk.roc_auc_score(actual, scores), nan_ok=True)
    if actual.any():
        assert sweep.recalls[::-1] == pytest.approx(recalls)
        assert sweep.average_precision == pytest.approx(sk.average_precision_score(actual, scores))


def test_at_equals_counting_and_recall_never_rises(scored, random):
    actual, scores = scored
    sweep = ThresholdSweep.from_scores(actual, scores)
    thresholds = np.sort(np.append(random.random(10), scores[:10]))
    matrices = [sweep.at(threshold) for threshold in thresholds]
    assert matrices == [ConfusionMatrix.from_labels(actual, scores >= t) for t in thresholds]
    assert not (np.diff([m.recall for m in matrices]) > 0).any()


def test_row_order_does_not_matter(scored, random):
    actual, scores = scored
    order = random.permutation(len(actual))
    sweep = ThresholdSweep.from_scores(actual, scores)
    shuffled = ThresholdSweep.from_scores(actual[order], scores[order])
    np.testing.assert_equal(vars(sweep), vars(shuffled))


def test_chosen_thresholds_equal_a_search_of_all(scored, random):
    sweep = ThresholdSweep.from_scores(*scored)
    matrices = {threshold: sweep.at(threshold) for threshold in sweep.thresholds}
    miss, alarm, limit = random.integers(0, 8, 3)
    for max_flags in (None, limit):
        allowed = [t for t, m in matrices.items() if max_flags is None or m.flagged <= max_flags]
        best = min(allowed, key=lambda t: (matrices[t].fn * miss + matrices[t].fp * alarm, -t))
        assert sweep.cheapest(miss_cost=miss, false_alarm_cost=alarm, max_flags=max_flags) == best
    highest = max((t for t, m in matrices.items() if m.recall >= 0.6), default=np.nan)
    assert sweep.highest_reaching(recall=0.6) == pytest.approx(highest, nan_ok=True)


def test_unanswered_cases_rank_last_and_are_never_flagged(scored):
    actual, scores = scored
    plain = ThresholdSweep.from_scores(actual, scores)
    sweep = plain.with_unanswered(positives=2, negatives=1)
    assert sweep.at(-inf) == ConfusionMatrix(tp=plain.positives, fp=plain.negatives, fn=2, tn=1)
    assert sweep.coverage == len(actual) / (len(actual) + 3)
    assert isnan(sweep.highest_reaching(recall=1))
    everyone, ranked_last = [*actual, True, True, False], [*scores, -1, -1, -1]
    assert sweep.roc_auc == pytest.approx(sk.roc_auc_score(everyone, ranked_last))
    # scikit-learn takes one more step, on which it flags the unanswered cases too.
    last_step = 2 / sweep.positives * np.mean(everyone)
    theirs = sk.average_precision_score(everyone, ranked_last)
    assert sweep.average_precision == pytest.approx(theirs - last_step)


def test_twenty_incidents_and_three_unanswered():
    security = [0.95, 0.81, 0.66, 0.533, 0.42, 0.18]
    network = [0.66, 0.21, 0.5, 0.15, 0.47, 0.12, 0.39, 0.08, 0.33, 0.05, 0.3, 0.02, 0.74, 0.26]
    sweep = ThresholdSweep.from_scores([1] * 6 + [0] * 14, security + network)
    assert (sweep.average_precision, sweep.roc_auc) == pytest.approx((0.703704, 0.803571))
    sweep = sweep.with_unanswered(positives=2, negatives=1)
    assert sweep.at(0.5) == ConfusionMatrix(tp=4, fp=3, fn=4, tn=12)
    assert (sweep.average_precision, sweep.roc_auc) == pytest.approx((0.527778, 0.620833))


def test_the_shortest_threshold_flags_the_same_cases(scored):
    actual, scores = scored
    sweep = ThresholdSweep.from_scores(actual, scores * np.pi - 1)
    for threshold in sweep.thresholds:
        assert sweep.at(float(repr(sweep.shortest(threshold)))) == sweep.at(threshold)


def test_the_shortest_threshold_is_short():
    sweep = ThresholdSweep.from_scores([1, 0, 0], [0.23160020038836668, 0.2291, 0.1])
    assert [sweep.shortest(t) for t in sweep.thresholds] == [np.inf, 0.23, 0.2, 0.1]


def test_a_budget_never_splits_a_tie():
    sweep = ThresholdSweep.from_scores([1, 1, 0, 0], [0.9, 0.5, 0.5, 0.1])
    assert [sweep.lowest_within(max_flags=n) for n in range(5)] == [np.inf, 0.9, 0.9, 0.5, 0.1]
