"""Score a threshold on cases that had no part in choosing it."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from lessons_lib.metrics import checks, columns
from lessons_lib.metrics.chance import seeded
from lessons_lib.metrics.columns import Column
from lessons_lib.metrics.sweep import ThresholdSweep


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
    folds: int = 5,
    seed: int = 0,
) -> float:
    """The cost of all the sweep's cases, each judged by a threshold chosen without it.

    Positive and negative cases are each dealt evenly into folds. Every fold is scored at
    the threshold that is cheapest on the others. Unanswered cases count too.
    """
    folds = checks.count(folds, "folds")
    if folds < 2:
        raise ValueError(f"Cross-validation needs at least 2 folds, but folds is {folds}.")
    random = seeded(seed)
    positive_folds = random.permutation(sweep.positives) % folds
    negative_folds = random.permutation(sweep.negatives) % folds
    cost = 0.0
    for fold in range(folds):
        held_out = _part(sweep, positive_folds == fold, negative_folds == fold)
        rest = _part(sweep, positive_folds != fold, negative_folds != fold)
        threshold = rest.cheapest(miss_cost=miss_cost, false_alarm_cost=false_alarm_cost)
        cost += held_out.at(threshold).cost(miss_cost=miss_cost, false_alarm_cost=false_alarm_cost)
    return cost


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
