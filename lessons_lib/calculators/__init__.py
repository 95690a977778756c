"""The learner's own numbers, with no code. Each function returns a card for a cell to show."""

from lessons_lib.calculators.audit import audit
from lessons_lib.calculators.brochure import brochure
from lessons_lib.calculators.four_counts import four_counts
from lessons_lib.calculators.judge import true_share
from lessons_lib.calculators.labelling import cases_to_label

__all__ = ["audit", "brochure", "cases_to_label", "four_counts", "true_share"]
