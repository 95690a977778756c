"""A file's cases, judged by the user's thresholds, target and costs."""

from dataclasses import dataclass

from lessons_lib.report.choices import Amount, Choices
from lessons_lib.report.errors import Answer, ReportError
from lessons_lib.report.judging.answers import Answers
from lessons_lib.report.judging.cases import Cases
from lessons_lib.report.judging.comparison import Contest
from lessons_lib.report.judging.costs import Costs, read_costs, read_number
from lessons_lib.report.judging.result import Result
from lessons_lib.report.judging.scale import check_is_a_score, check_threshold, default_threshold
from lessons_lib.report.judging.thresholds import target_for
from lessons_lib.report.text import quoted

_AS_FAIR_SAMPLE = ("assume", "fair-sample")


@dataclass(frozen=True, eq=False)
class Judgement:
    cases: Cases
    choices: Choices
    costs: Costs | None
    models: tuple[Result, ...]
    contest: Contest | None


def judge(cases: Cases, choices: Choices) -> Judgement:
    costs = read_costs(choices, cases.positive is not None)
    thresholds = (*choices.thresholds, None, None)
    if _has_target(choices):
        _check_target(cases, choices)
    models = tuple(
        _result(cases, answers, threshold, costs, choices)
        for answers, threshold in zip(cases.models, thresholds, strict=False)
    )
    contest = Contest(*models) if len(models) == 2 else None
    if contest and len({(model.column, model.threshold) for model in models}) == 1:
        raise ReportError(
            f"Both models are the column {quoted(contest.a.column)}. Choose two columns, or "
            "two thresholds for one score."
        )
    for model in models if contest or _has_target(choices) else ():
        _check_is_fair(
            model, "Two models cannot be compared" if contest else "No target can be set"
        )
    return Judgement(cases, choices, costs, models, contest)


def _has_target(choices: Choices) -> bool:
    return choices.min_recall is not None or choices.max_flags is not None


def _check_target(cases: Cases, choices: Choices) -> None:
    aims = [choices.min_recall, choices.max_flags, *choices.thresholds]
    if sum(aim is not None for aim in aims) > 1:
        raise ReportError(
            "A recall to reach, a number of flags and a threshold each set the threshold. "
            "Give only one of them."
        )
    if not any(answers.sweep for answers in cases.models):
        raise ReportError("A target needs a column of scores, to choose a threshold for.")


def _result(
    cases: Cases, answers: Answers, typed: Amount | None, costs: Costs | None, choices: Choices
) -> Result:
    check_is_a_score(cases, answers, at_default=typed is None)
    if answers.sweep and _has_target(choices):
        target = target_for(answers, choices)
        return Result(answers, target.threshold, costs, target, choices.assume)
    if typed is None:
        return Result(answers, default_threshold(answers), costs, None, choices.assume)
    if answers.values is None:
        raise ReportError("A threshold needs a column of scores or confidences to cut.")
    threshold = read_number(typed, "threshold")
    # Check the scale of typed text only, since a slider's value is always in range.
    if isinstance(typed, str):
        check_threshold(cases, answers, threshold)
    return Result(answers, threshold, costs, None, choices.assume)


def _check_is_fair(model: Result, refusal: str) -> None:
    if model.is_audit:
        raise ReportError(
            f"Which cases have an actual label depends on what {quoted(model.column)} said of "
            f"them, as in a sampled audit. {refusal} on such a sample. Label a random sample of "
            "all the cases, or report on one model at its present threshold.",
            Answer("The labelled cases are a random sample of all cases", _AS_FAIR_SAMPLE),
        )
    if model.flags_only:
        answers = [Answer("The file holds all the cases", _AS_FAIR_SAMPLE)]
        raise ReportError(
            f"The file seems to hold only cases that {quoted(model.column)} flagged. {refusal} "
            "without the cases that it cleared.",
            *(() if "flags-only" in model.assume else answers),
        )
