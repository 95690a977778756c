import re

import matplotlib
import numpy as np
import pytest
from matplotlib.figure import Figure

from lessons_lib import ThresholdSweep, explorers
from lessons_lib.stories import Story, service_desk
from lessons_lib.views.chart import Backdrop
from lessons_lib.views.precision_recall_chart import precision_recall_chart


def large_sweep():
    chance = np.random.default_rng(0)
    scores = chance.random(100_000)
    return ThresholdSweep.from_scores(chance.random(len(scores)) < scores, scores)


def test_the_area_under_the_drawn_curve_is_the_average_precision():
    ax = Figure().add_subplot()
    assert precision_recall_chart(service_desk.model, ax=ax) is ax
    x, y = ax.lines[0].get_path().vertices.T
    assert np.trapezoid(y, x) == pytest.approx(service_desk.model.average_precision)


def test_marks_land_where_matplotlib_draws():
    def paint(ax):
        ax.set(xlim=(0, 10), ylim=(-1, 1))
        ax.plot([2, 7], [0.5, -0.25], color="#123456")

    backdrop = Backdrop.draw(paint)
    (path,) = re.findall(r'<path d="([^"]*)"[^>]*#123456', backdrop.drawing)
    expected = [backdrop.x(2), backdrop.y(0.5), backdrop.x(7), backdrop.y(-0.25)]
    assert [float(n) for n in re.findall(r"[\d.]+", path)] == pytest.approx(expected, abs=0.1)


def test_drawing_leaves_matplotlibs_settings_alone():
    with matplotlib.rc_context({"font.size": 31}):
        before = matplotlib.rcParams.copy()
        explorers.threshold(service_desk)
        assert dict.items(matplotlib.rcParams) == dict.items(before)


def test_a_curve_of_many_cases_is_thinned_but_keeps_its_extremes():
    sweep = large_sweep()
    drawn = precision_recall_chart(sweep, ax=Figure().add_subplot()).lines[0].get_ydata()
    assert len(drawn) <= 601
    assert (min(drawn), max(drawn)) == (np.nanmin(sweep.precisions), np.nanmax(sweep.precisions))


@pytest.mark.parametrize("build", [explorers.threshold, explorers.cost])
def test_a_move_sends_little_however_many_the_cases(build):
    assert len(build(Story.from_sweep(large_sweep())).picture.value) < 20_000
