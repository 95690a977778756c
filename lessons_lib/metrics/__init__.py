"""Counts and the metrics made of them. Needs numpy alone."""

from lessons_lib.metrics.agreement import chance_agreement, cohen_kappa
from lessons_lib.metrics.audit import RecallAudit, audit_recall
from lessons_lib.metrics.calibration import CalibrationBin, calibration_bins
from lessons_lib.metrics.categories import CategoryMatrix
from lessons_lib.metrics.costs import break_even_threshold
from lessons_lib.metrics.coverage import ConfidenceSweep
from lessons_lib.metrics.intervals import (
    cases_for_margin,
    mean_interval,
    summary_interval,
    wilson_interval,
)
from lessons_lib.metrics.judge import CorrectedShare, correct_share, simulate_corrections
from lessons_lib.metrics.matrix import ConfusionMatrix
from lessons_lib.metrics.paired import Comparison, Disagreements, compare_models, mcnemar_p_value
from lessons_lib.metrics.prevalence import expected_counts, false_alarm_rate_of, precision_at
from lessons_lib.metrics.ratios import (
    ACCURACY,
    CELLS,
    FALSE_ALARM_RATE,
    PRECISION,
    PREVALENCE,
    RECALL,
    Cell,
    Ratio,
)
from lessons_lib.metrics.sweep import ThresholdSweep
from lessons_lib.metrics.validation import (
    CrossValidation,
    Saving,
    cross_validated_cost,
    stratified_split,
)

__all__ = [
    "ACCURACY",
    "CELLS",
    "FALSE_ALARM_RATE",
    "PRECISION",
    "PREVALENCE",
    "RECALL",
    "CalibrationBin",
    "CategoryMatrix",
    "Cell",
    "Comparison",
    "ConfidenceSweep",
    "ConfusionMatrix",
    "CorrectedShare",
    "CrossValidation",
    "Disagreements",
    "Ratio",
    "RecallAudit",
    "Saving",
    "ThresholdSweep",
    "audit_recall",
    "break_even_threshold",
    "calibration_bins",
    "cases_for_margin",
    "chance_agreement",
    "cohen_kappa",
    "compare_models",
    "correct_share",
    "cross_validated_cost",
    "expected_counts",
    "false_alarm_rate_of",
    "mcnemar_p_value",
    "mean_interval",
    "precision_at",
    "simulate_corrections",
    "stratified_split",
    "summary_interval",
    "wilson_interval",
]
