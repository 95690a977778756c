"""Read a matrix aloud in a story's words."""

from collections.abc import Sequence

from lessons_lib.metrics import ConfusionMatrix, Ratio
from lessons_lib.stories import Story
from lessons_lib.views.wording import counted, is_or_are, metric_text, opening


def outcome_sentence(story: Story, matrix: ConfusionMatrix) -> str:
    if not matrix.total:
        return f"There are no {story.cases}."
    alarms = counted(matrix.fp, "false alarm")
    return (
        f"Of {story.some(matrix.positives, matrix.positive)}, {matrix.tp:,} "
        f"{is_or_are(matrix.tp)} found and {matrix.fn:,} missed. Among "
        f"{story.some(matrix.negatives, matrix.negative)} there {is_or_are(matrix.fp)} {alarms}."
    )


def metrics_sentence(matrix: ConfusionMatrix, metrics: Sequence[Ratio]) -> str:
    return opening("; ".join(metric_text(metric, matrix) for metric in metrics)) + "."
