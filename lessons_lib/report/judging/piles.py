"""Tell a sampled audit from a file with a few open cases, and find the piles that were sampled."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from lessons_lib.metrics import ThresholdSweep
from lessons_lib.metrics.audit import Pile
from lessons_lib.metrics.shares import fisher_p_value

# Wrongly taking a file for an audit turns counts into estimates. Overlooking one biases recall.
_CHANCE = 0.01
# In a large file, even a difference too small to move any figure is beyond chance.
_LEAST_RATIO = 1.05
_MOST_CUTS = 20


def were_sampled_apart(a: Pile, b: Pile, tries: int = 1) -> bool:
    """Whether the shares that were checked differ, allowing for how many splits were tried."""
    low, high = sorted((a.checked * b.size, b.checked * a.size))
    if high <= low * _LEAST_RATIO:
        return False
    return fisher_p_value((a.checked, a.size), (b.checked, b.size)) * tries < _CHANCE


def merged(piles: Iterable[Pile]) -> tuple[Pile, ...]:
    """Piles that were checked at the same rate, as far as one can tell, are one pile."""
    rising = sorted((pile for pile in piles if pile.size), key=lambda p: p.checked / p.size)
    found = rising[:1]
    for pile in rising[1:]:
        if were_sampled_apart(found[-1], pile, len(rising) - 1):
            found.append(pile)
        else:
            found[-1] += pile
    return tuple(found)


def sampling_cuts(checking: ThresholdSweep) -> list[float]:
    """Split the scores where the checked share changes most, and then split each part again."""
    checked, sizes = checking.tp, checking.tp + checking.fp
    cuts: list[float] = []
    spans = [(0, len(sizes) - 1)]
    while spans and len(cuts) < _MOST_CUTS:
        start, end = spans.pop(0)
        if end - start < 2:
            continue
        inner = slice(start + 1, end)
        above = checked[inner] - checked[start], sizes[inner] - sizes[start]
        below = checked[end] - checked[inner], sizes[end] - sizes[inner]
        best = int(np.argmax(_log_likelihood(*above) + _log_likelihood(*below)))
        a, b = (Pile(int(size[best]), int(part[best]), 0) for part, size in (above, below))
        if were_sampled_apart(a, b, end - start - 1):
            cuts.append(float(checking.thresholds[stop := start + 1 + best]))
            spans += [(start, stop), (stop, end)]
    return sorted(cuts)


def _log_likelihood(part: NDArray[np.int64], whole: NDArray[np.int64]) -> NDArray[np.float64]:
    terms = [cases * np.log(np.maximum(cases, 1) / whole) for cases in (part, whole - part)]
    return np.asarray(terms[0] + terms[1])
