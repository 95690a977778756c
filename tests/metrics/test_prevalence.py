from math import isnan

import numpy as np
import pytest

from lessons_lib import ConfusionMatrix
from lessons_lib.metrics import expected_counts, false_alarm_rate_of, precision_at


def test_gigerenzers_screening_problem():
    screening = {"prevalence": 0.01, "recall": 0.9, "false_alarm_rate": 0.09}
    assert precision_at(**screening) == pytest.approx(0.091743, abs=5e-7)
    assert expected_counts(**screening) == ConfusionMatrix(tp=9, fn=1, fp=89, tn=901)


def test_a_matrix_is_rebuilt_from_its_own_rates(random):
    tp, fp, fn, tn = random.integers(1, 500, 4)
    m = ConfusionMatrix(tp=tp, fp=fp, fn=fn, tn=tn)
    rates = {"prevalence": m.prevalence, "recall": m.recall, "false_alarm_rate": m.false_alarm_rate}
    assert precision_at(**rates) == pytest.approx(m.precision)
    assert expected_counts(**rates, cases=m.total) == m


def test_halves_round_up():
    assert expected_counts(prevalence=0.05, recall=0.57, false_alarm_rate=0).tp == 29


def test_precision_is_undefined_when_nothing_is_flagged():
    assert isnan(precision_at(prevalence=0, recall=0.9, false_alarm_rate=0))


@pytest.mark.parametrize("function", [precision_at, expected_counts])
def test_a_percentage_is_named(function):
    with pytest.raises(ValueError, match="recall must lie between 0 and 1"):
        function(prevalence=0.01, recall=90, false_alarm_rate=0.09)


def test_a_brochure_gives_the_false_alarm_rate_of_any_matrix_with_a_find():
    for tp, fp, fn, tn in np.random.RandomState(0).randint(0, 6, (300, 4)):
        m = ConfusionMatrix(tp=tp, fp=fp, fn=fn, tn=tn)
        brochure = {"precision": m.precision, "recall": m.recall, "prevalence": m.prevalence}
        if m.tp and m.negatives:
            assert false_alarm_rate_of(**brochure) == pytest.approx(m.false_alarm_rate)
        else:
            with pytest.raises(ValueError, match=r"no finds|both positive and negative|missing"):
                false_alarm_rate_of(**brochure)
