"""The code behind Beyond Accuracy, a course on how to judge a classifier."""

from lessons_lib.metrics import ConfusionMatrix, ThresholdSweep, wilson_interval

__all__ = ["ConfusionMatrix", "ThresholdSweep", "wilson_interval"]
