"""The figure that a brochure leaves out."""

from lessons_lib.metrics import checks


def false_alarm_rate_of(*, precision: float, recall: float, prevalence: float) -> float:
    """The false-alarm rate of a test, from its precision, its recall and its share of positives."""
    precision, recall = checks.share(precision, "precision"), checks.share(recall, "recall")
    if checks.share(prevalence, "prevalence") in (0, 1):
        raise ValueError("A test needs both positive and negative cases to give these figures.")
    if not (precision and recall):
        raise ValueError("With no finds, precision and recall do not tell the false-alarm rate.")
    finds = prevalence * recall
    rate = (finds / precision - finds) / (1 - prevalence)
    if rate > 1 + 1e-9:
        raise ValueError(
            "These figures cannot all be true of one test: it would have had more false alarms "
            "than negative cases."
        )
    return min(rate, 1)
