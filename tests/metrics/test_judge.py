import math

import numpy as np
import pytest

from lessons_lib.metrics import (
    ConfusionMatrix,
    correct_share,
    simulate_corrections,
    wilson_interval,
)


def judge(found, positives, alarms, negatives):
    return ConfusionMatrix(tp=found, fn=positives - found, fp=alarms, tn=negatives - alarms)


def width(result):
    return result.high - result.low


CHECK = judge(30, 40, 2, 80)


def test_a_worked_example():
    result = correct_share(CHECK, flagged=80, cases=400)
    assert result.share == pytest.approx(0.2414, abs=5e-5)
    assert result.low < result.share < result.high


def test_each_of_the_three_samples_widens_the_interval():
    usual = width(correct_share(CHECK, flagged=80, cases=400))
    assert width(correct_share(CHECK, flagged=8000, cases=40_000)) < 0.95 * usual
    for larger in (judge(3000, 4000, 2, 80), judge(30, 40, 200, 8000)):
        assert width(correct_share(larger, flagged=80, cases=400)) < 0.95 * usual


def test_a_judge_known_to_be_perfect_leaves_wilsons_interval():
    result = correct_share(judge(10**9, 10**9, 0, 10**9), flagged=81, cases=263)
    assert (result.low, result.high) == pytest.approx(wilson_interval(81, 263))


def test_large_samples_give_the_textbook_standard_error():
    result = correct_share(judge(75_000, 100_000, 5_000, 50_000), flagged=60_000, cases=200_000)
    true = (0.3 - 0.1) / (0.75 - 0.1)
    variance = 0.3 * 0.7 / 200_000 + true**2 * 0.75 * 0.25 / 100_000
    variance += (1 - true) ** 2 * 0.1 * 0.9 / 50_000
    assert width(result) / 2 == pytest.approx(1.96 * math.sqrt(variance) / 0.65, rel=1e-3)


@pytest.mark.parametrize("check", [CHECK, judge(24, 30, 65, 370), judge(190, 200, 2, 400)])
@pytest.mark.parametrize(("true_share", "cases"), [(0.005, 5000), (0.24, 400), (0.6, 50)])
def test_the_interval_covers_about_95_in_100(check, true_share, cases):
    results = simulate_corrections(check, true_share=true_share, cases=cases)
    assert 0.93 <= np.mean([result.covers(true_share) for result in results]) <= 0.97


@pytest.mark.parametrize(
    "check", [judge(5, 10, 50, 100), judge(1, 10, 50, 100), judge(0, 0, 5, 100), judge(5, 10, 0, 0)]
)
def test_undefined_unless_recall_is_above_the_false_alarm_rate(check):
    assert all(map(math.isnan, vars(correct_share(check, flagged=80, cases=400)).values()))


def test_undefined_with_no_new_cases():
    assert math.isnan(correct_share(CHECK, flagged=0, cases=0).share)


def test_slightly_fewer_flags_than_false_alarms_give_zero_with_room_above():
    result = correct_share(CHECK, flagged=8, cases=400)
    assert (result.share, result.low) == (0, 0)
    assert result.high > 0.01


@pytest.mark.parametrize("flagged", [10, 990])
def test_flags_that_no_true_share_explains_get_no_interval(flagged):
    result = correct_share(judge(80, 100, 200, 1000), flagged=flagged, cases=1000)
    assert math.isnan(result.low)
    assert math.isnan(result.high)


def test_more_flags_than_cases_are_refused():
    with pytest.raises(ValueError, match="cannot be more than cases"):
        correct_share(CHECK, flagged=401, cases=400)
