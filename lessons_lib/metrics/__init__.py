"""Counts and the metrics made of them. Needs numpy alone."""

from lessons_lib.metrics.categories import CategoryMatrix
from lessons_lib.metrics.costs import break_even_threshold
from lessons_lib.metrics.coverage import ConfidenceSweep
from lessons_lib.metrics.intervals import cases_for_margin, wilson_interval
from lessons_lib.metrics.matrix import ConfusionMatrix
from lessons_lib.metrics.ratios import ACCURACY, CELLS, PRECISION, RECALL, Cell, Ratio
from lessons_lib.metrics.sweep import ThresholdSweep
from lessons_lib.metrics.validation import cross_validated_cost, stratified_split

__all__ = [
    "ACCURACY",
    "CELLS",
    "PRECISION",
    "RECALL",
    "CategoryMatrix",
    "Cell",
    "ConfidenceSweep",
    "ConfusionMatrix",
    "Ratio",
    "ThresholdSweep",
    "break_even_threshold",
    "cases_for_margin",
    "cross_validated_cost",
    "stratified_split",
    "wilson_interval",
]
