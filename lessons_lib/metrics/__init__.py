"""Counts and the metrics made of them. Needs numpy alone."""

from lessons_lib.metrics.costs import break_even_threshold
from lessons_lib.metrics.matrix import ConfusionMatrix
from lessons_lib.metrics.ratios import ACCURACY, CELLS, PRECISION, RECALL, Cell, Ratio
from lessons_lib.metrics.sweep import ThresholdSweep

__all__ = [
    "ACCURACY",
    "CELLS",
    "PRECISION",
    "RECALL",
    "Cell",
    "ConfusionMatrix",
    "Ratio",
    "ThresholdSweep",
    "break_even_threshold",
]
