"""The usual ways to get a metric wrong, worked out for any matrix."""

from lessons_lib.metrics import ACCURACY, PRECISION, RECALL, ConfusionMatrix, Ratio
from lessons_lib.practice.questions import Number


def metric_question(
    metric: Ratio, matrix: ConfusionMatrix, *, text: str, cases: str, revisit: str = ""
) -> Number:
    """Ask for accuracy, precision or recall. `cases` is the plural noun, such as "emails"."""
    m = matrix
    groups = {
        ACCURACY: cases,
        PRECISION: f"{cases} that were flagged",
        RECALL: f"{cases} that really were {m.positive}",
    }

    def reading(of: Ratio) -> str:
        top, bottom = of.parts(m)
        return f"{top:,} of the {bottom:,} {groups[of]}"

    scope = f"all {m.total:,}" if metric is ACCURACY else "the"
    start = f"{metric.name.capitalize()} starts from {scope} {groups[metric]}."
    slips = {
        # Described before it is named, since the learner may not have met it yet.
        other.of(
            m
        ): f"That is {reading(other)}, which is the {other.name} (lesson {number}). {start}"
        for other, number in ((ACCURACY, "02"), (PRECISION, "03"), (RECALL, "04"))
    } | {
        1 - metric.of(m): f"That is the share that went wrong, among the {groups[metric]}. "
        f"{metric.name.capitalize()} is the share that went right.",
    }
    if metric is ACCURACY:
        slips[m.tp / m.total] = "That counts only the finds. A case rightly cleared is right too."
        slips[m.tn / m.total] = "That counts only the cases rightly cleared. Add the finds."
        slips[m.tp + m.tn / m.total] = (
            f"Brackets are missing: that is {m.tp} + {m.tn} / {m.total}. Add first, then divide."
        )
    else:
        other, own, swapped = (
            (RECALL, m.fp, "misses (FN) where the false alarms (FP)")
            if metric is PRECISION
            else (PRECISION, m.fn, "false alarms (FP) where the misses (FN)")
        )
        slips[other.of(m)] += f" You may have put the {swapped} belong."
        slips[metric.of(m.flipped())] = (
            f"That is the {metric.name} with “{m.negative}” as the positive class. "
            f"Here the positive class is “{m.positive}”."
        )
        slips[m.tp / m.total] = f"That divides the finds by all {m.total:,} {cases}. {start}"
        slips[1 + own] = (
            f"Brackets are missing: {m.tp} / {m.tp} + {own} divides first, and then adds {own}. "
            "The whole sum belongs under the line."
        )
    del slips[metric.of(m)]
    top, bottom = metric.parts(m)
    if bottom != 100:
        slips[top] = "That is the right count. Now divide: it is so many, out of what?"
    endings = {ACCURACY: "were sorted rightly", PRECISION: "deserved it", RECALL: "were found"}
    return Number(
        text=text,
        revisit=revisit,
        answer=metric.of(m),
        working=f"{reading(metric)} {endings[metric]}.",
        hint=f"{start} What share of those was sorted rightly?",
        slips=slips,
    )
