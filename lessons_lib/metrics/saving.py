"""What a model saves against a rival, on cases that had no part in choosing its threshold."""

import math
from collections.abc import Hashable
from typing import NamedTuple

import numpy as np

from lessons_lib.metrics import columns
from lessons_lib.metrics.chance import seeded
from lessons_lib.metrics.columns import Column
from lessons_lib.metrics.intervals import standard_errors
from lessons_lib.metrics.sweep import ThresholdSweep
from lessons_lib.metrics.validation import FOLDS

_SHUFFLES = 20


class Saving(NamedTuple):
    """A total over all the cases, with its 95% interval. Below 0, the rival is cheaper."""

    amount: float
    low: float
    high: float


class HeldOutContest:
    """Cross-validates on many shuffles, so that the result is no accident of one of them."""

    def __init__(
        self,
        actual: Column,
        scores: Column,
        flagged_by_rival: Column,
        *,
        positive: Hashable | None = None,
    ) -> None:
        columns.check_same_order(actual=actual, scores=scores, flagged_by_rival=flagged_by_rival)
        self._truth, _, _ = columns.read_positives(actual, positive)
        self._scores = columns.read_scores(scores)
        self._rival = columns.read_booleans(flagged_by_rival, "flagged_by_rival")
        columns.check_same_length(
            actual=self._truth, scores=self._scores, flagged_by_rival=self._rival
        )
        random = seeded(0)
        self._folds = np.zeros((_SHUFFLES, len(self._truth)), dtype=int)
        for shuffle in self._folds:
            for members in (self._truth, ~self._truth):
                shuffle[members] = random.permutation(np.count_nonzero(members)) % FOLDS
        self._choosers = [
            [
                ThresholdSweep.from_scores(self._truth[rest], self._scores[rest])
                for rest in (shuffle != fold for fold in range(FOLDS))
            ]
            for shuffle in self._folds
        ]

    def saving(self, *, miss_cost: float, false_alarm_cost: float) -> Saving:
        """A normal interval, from how the saving varies between cases and between shuffles."""
        prices = {"miss_cost": miss_cost, "false_alarm_cost": false_alarm_cost}
        chosen = [
            [sweep.cheapest(**prices, max_flags=None) for sweep in row] for row in self._choosers
        ]
        flagged = self._scores >= np.take_along_axis(np.array(chosen), self._folds, axis=1)
        worth_of_a_flag = np.where(self._truth, miss_cost, -false_alarm_cost)
        by_case = worth_of_a_flag * (flagged.astype(float) - self._rival)
        totals = by_case.sum(axis=1)
        variance = len(self._truth) * by_case.var(axis=1).mean() + totals.var()
        amount, reach = float(totals.mean()), standard_errors(0.95) * math.sqrt(variance)
        return Saving(amount, amount - reach, amount + reach)
