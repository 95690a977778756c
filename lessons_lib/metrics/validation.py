"""Score a threshold on cases that had no part in choosing it."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from lessons_lib.metrics import checks, columns
from lessons_lib.metrics.chance import seeded
from lessons_lib.metrics.columns import Column
from lessons_lib.metrics.matrix import ConfusionMatrix
from lessons_lib.metrics.paired import Comparison, Disagreements
from lessons_lib.metrics.sweep import ThresholdSweep

FOLDS = 5


def stratified_split(
    actual: Column, *, share: float = 0.5, seed: int = 0
) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The positions of two random parts. The first holds `share` of each label's cases."""
    truth = columns.read_labels(actual, "actual")
    share = checks.open_share(share, "share")
    random = seeded(seed)
    in_first = np.zeros(len(truth), dtype=bool)
    for label in columns.merge_labels(truth):
        members = random.permutation(np.flatnonzero(truth.equal_to(label)))
        in_first[members[: round(share * len(members))]] = True
    return np.flatnonzero(in_first), np.flatnonzero(~in_first)


def cross_validated_cost(
    sweep: ThresholdSweep,
    *,
    miss_cost: float,
    false_alarm_cost: float,
    folds: int = FOLDS,
    seed: int = 0,
) -> float:
    """The cost of all the sweep's cases, each judged by a threshold chosen without it.

    Every fold is scored at the threshold that is cheapest on the others.
    """
    prices = {"miss_cost": miss_cost, "false_alarm_cost": false_alarm_cost}

    def cheapest(rest: ThresholdSweep) -> float:
        return rest.cheapest(**prices, max_flags=None)

    return cross_validate(sweep, cheapest, folds=folds, seed=seed).matrix.cost(**prices)


@dataclass(frozen=True)
class HeldOut:
    """Each fold of the cases, with the threshold that the other folds chose for it."""

    folds: list[tuple[ThresholdSweep, float]]
    # The threshold that all the cases choose.
    overall: float

    @property
    def matrix(self) -> ConfusionMatrix:
        return ConfusionMatrix.total_of(fold.at(chosen) for fold, chosen in self.folds)

    def against(self, threshold: float) -> Comparison:
        """A is one fixed threshold, and B the chosen ones."""
        pairs = [(fold.at(threshold), fold.at(chosen)) for fold, chosen in self.folds]

        def split(leads: list[int]) -> Disagreements:
            return Disagreements(sum(-n for n in leads if n < 0), sum(n for n in leads if n > 0))

        return Comparison(
            split([b.tp - a.tp for a, b in pairs]), split([b.fp - a.fp for a, b in pairs])
        )


def cross_validate(
    sweep: ThresholdSweep,
    choose: Callable[[ThresholdSweep], float],
    *,
    folds: int = FOLDS,
    seed: int = 0,
) -> HeldOut:
    """Deal the positive and the negative cases evenly into folds. Unanswered cases count too."""
    folds = checks.count(folds, "folds")
    if folds < 2:
        raise ValueError(f"Cross-validation needs at least 2 folds, but folds is {folds}.")
    random = seeded(seed)
    positive_folds = random.permutation(sweep.positives) % folds
    negative_folds = random.permutation(sweep.negatives) % folds
    return HeldOut(
        [
            (
                _part(sweep, positive_folds == fold, negative_folds == fold),
                choose(_part(sweep, positive_folds != fold, negative_folds != fold)),
            )
            for fold in range(folds)
        ],
        choose(sweep),
    )


def _part(
    sweep: ThresholdSweep, positives: NDArray[np.bool_], negatives: NDArray[np.bool_]
) -> ThresholdSweep:
    """The sweep of some of the cases, which the masks pick in order of falling score."""
    return replace(
        sweep,
        tp=np.concatenate(([0], np.cumsum(positives)))[sweep.tp],
        fp=np.concatenate(([0], np.cumsum(negatives)))[sweep.fp],
        positives=int(np.count_nonzero(positives)),
        negatives=int(np.count_nonzero(negatives)),
    )
