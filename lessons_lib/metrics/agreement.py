"""How far two labellers agree. One stands in the matrix's rows, and the other in its columns.

Their plain agreement is the matrix's accuracy.
"""

from lessons_lib.metrics.matrix import ConfusionMatrix
from lessons_lib.metrics.ratios import share


def chance_agreement(pair: ConfusionMatrix) -> float:
    """The agreement to expect if each flagged as many cases as they did, but at random."""
    return share(pair.positives * pair.flagged + pair.negatives * pair.cleared, pair.total**2)


def cohen_kappa(pair: ConfusionMatrix) -> float:
    """1 is full agreement and 0 is chance. Undefined if both gave every case the same label."""
    chance = chance_agreement(pair)
    return share(pair.accuracy - chance, 1 - chance)
