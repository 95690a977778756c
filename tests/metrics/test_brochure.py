import numpy as np
import pytest

from lessons_lib.metrics import ConfusionMatrix, false_alarm_rate_of


def test_it_recovers_the_rate_of_any_matrix_with_a_find():
    for tp, fp, fn, tn in np.random.RandomState(0).randint(0, 6, (300, 4)):
        m = ConfusionMatrix(tp=tp, fp=fp, fn=fn, tn=tn)
        brochure = {"precision": m.precision, "recall": m.recall, "prevalence": m.prevalence}
        if m.tp and m.negatives:
            assert false_alarm_rate_of(**brochure) == pytest.approx(m.false_alarm_rate)
        else:
            with pytest.raises(ValueError, match=r"no finds|both positive and negative|missing"):
                false_alarm_rate_of(**brochure)
