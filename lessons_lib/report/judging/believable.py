"""Results so bad, or so good, that the file is likelier to be the cause than the model."""

from lessons_lib.metrics import ConfusionMatrix
from lessons_lib.metrics.paired import fisher_p_value
from lessons_lib.report.choices import Choices
from lessons_lib.report.errors import Answer, ReportError
from lessons_lib.report.judging.answers import Answers
from lessons_lib.report.judging.result import FEW_CASES
from lessons_lib.report.text import looks_like_a_number, quoted

_FEWEST_TO_TELL = 10
_CHANCE = 0.001


def check_is_believable(model: Answers, choices: Choices) -> None:
    m, positive = model.categories, model.positive_name
    if m and positive is not None and not {"all-checked", "flags-only"} & set(choices.assume):
        _check_cleared_cases_were_checked(model, m.fold(positive))
    if not m or choices.predicted_positive or choices.predicted_as:
        return
    if {"same-labels", "fair-sample"} & set(choices.assume):
        return
    answers = [Answer("The model really is that bad", ("assume", "same-labels"))]
    is_backwards = False
    if positive is not None and len(m.categories) == 2:
        two, [other] = m.fold(positive), set(m.categories) - {positive}
        text = f"Its {quoted(other)} means {quoted(positive)}"
        answers.insert(0, Answer(text, ("predicted_positive", other)))
        is_backwards = (
            looks_like_a_number(other)
            and two.recall < two.false_alarm_rate
            and fisher_p_value((two.tp, two.positives), (two.fp, two.negatives)) < _CHANCE
        )
    if not m.right and m.answered >= _FEWEST_TO_TELL:
        if model.unchecked:
            text = "Only corrections were written down: an empty cell means it was right"
            answers.insert(0, Answer(text, ("assume", "corrections-only")))
        raise ReportError(
            f"{quoted(model.column)} is wrong in every one of the {m.answered:,} cases. If the "
            "file lists mistakes alone, export all the cases. Otherwise, which holds?",
            *answers,
        )
    if is_backwards:
        raise ReportError(
            f"{quoted(model.column)} does worse than guessing, beyond chance. Do its codes run "
            "the other way round?",
            *answers,
        )


def _check_cleared_cases_were_checked(model: Answers, m: ConfusionMatrix) -> None:
    """Where people review only the flags, a system often fills in "no" for all other cases."""
    if m.fp and not m.fn and min(m.tp, m.tn) >= FEW_CASES and not model.unchecked:
        raise ReportError(
            f"None of the {m.tn:,} cases that {quoted(model.column)} cleared is "
            f"{quoted(m.positive)}. If only its flags were checked, its misses are unknown: empty "
            "the actual label wherever nobody checked. Did somebody check the cleared cases?",
            Answer("Yes, every label was checked", ("assume", "all-checked")),
        )
