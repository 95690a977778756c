"""Turn a list, array or pandas column of labels or scores into a checked array."""

from lessons_lib.metrics.columns.arrays import Column, check_same_length, check_same_order, listed
from lessons_lib.metrics.columns.labels import (
    Labels,
    check_comparable,
    check_overlap,
    choose_positive,
    merge_labels,
    read_booleans,
    read_labels,
    read_positives,
)
from lessons_lib.metrics.columns.scores import read_scores

__all__ = [
    "Column",
    "Labels",
    "check_comparable",
    "check_overlap",
    "check_same_length",
    "check_same_order",
    "choose_positive",
    "listed",
    "merge_labels",
    "read_booleans",
    "read_labels",
    "read_positives",
    "read_scores",
]
