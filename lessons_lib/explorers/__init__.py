"""Controls wired to views. Each function returns an explorer for a cell to show."""

from lessons_lib.explorers.baseline import baseline
from lessons_lib.explorers.cost import cost
from lessons_lib.explorers.counts import build_matrix, flags, matrix
from lessons_lib.explorers.explorer import Explorer
from lessons_lib.explorers.first_look import spam_filter
from lessons_lib.explorers.lost_customers import lost_customers
from lessons_lib.explorers.threshold import threshold
from lessons_lib.explorers.tickets import sort_tickets
from lessons_lib.views.challenge import Challenge

__all__ = [
    "Challenge",
    "Explorer",
    "baseline",
    "build_matrix",
    "cost",
    "flags",
    "lost_customers",
    "matrix",
    "sort_tickets",
    "spam_filter",
    "threshold",
]
