import numpy as np
import pytest

from lessons_lib import ConfusionMatrix, ThresholdSweep
from lessons_lib.stories import Fallout, Story, calibrated_desk, call_centre, service_desk


def test_threshold_one_half_gives_each_storys_matrix():
    assert service_desk.model.at(0.5) == ConfusionMatrix(tp=20, fp=12, fn=8, tn=60)
    assert call_centre.model.at(0.5) == ConfusionMatrix(tp=2, fp=0, fn=8, tn=90)


@pytest.mark.parametrize("story", [service_desk, call_centre], ids=["desk", "calls"])
def test_the_scores_have_ties_a_dip_and_a_cheapest_point_inside(story):
    sweep = story.model
    assert np.diff(sweep.tp + sweep.fp).max() > 1
    assert np.nanmax(np.diff(sweep.precisions)) > 0.05
    prices = {"miss_cost": story.miss_cost, "false_alarm_cost": story.false_alarm_cost}
    assert 0.2 < sweep.cheapest(**prices) < 0.45


def test_the_calibrated_scores_are_calibrated_and_cheapest_near_one_sixth():
    sweep = calibrated_desk().model
    cases = np.diff(sweep.tp + sweep.fp)
    shares = np.diff(sweep.tp) / cases
    assert np.abs(shares - sweep.thresholds[1:])[cases > 1000].max() < 0.04
    assert sweep.cheapest(miss_cost=5, false_alarm_cost=1) == pytest.approx(1 / 6, abs=0.015)


def test_the_lost_customer_chain():
    assert Fallout().customers_lost(found=2, missed=8) == 120
    assert Fallout().customers_lost(found=0, missed=10) == 150
    assert Fallout(won_back_share=0).customers_lost(found=2, missed=8) == 150


def test_a_story_refuses_nonsense():
    with pytest.raises(TypeError, match="must be a ConfusionMatrix"):
        Story(matrix=[[20, 8], [12, 60]])
    with pytest.raises(ValueError, match="miss_cost cannot be negative"):
        Story(matrix=service_desk.matrix, miss_cost=-1)


@pytest.mark.parametrize("scores", [[90, 20], [0.8, -0.3]])
def test_scores_on_another_scale_need_a_threshold(scores):
    sweep = ThresholdSweep.from_scores([1, 0], scores)
    with pytest.raises(ValueError, match=r"not from 0 to 1\. Add threshold="):
        Story.from_sweep(sweep)
    with pytest.raises(ValueError, match="Add threshold="):
        Story(matrix=sweep.at(0), sweep=sweep)
    assert Story.from_sweep(sweep, threshold=0).matrix == sweep.at(0)
