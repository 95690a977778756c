"""A file's cases, judged at one threshold and one pair of costs."""

import math
import os
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from lessons_lib.metrics import CategoryMatrix, ConfusionMatrix, cross_validated_cost
from lessons_lib.metrics.costs import Prices
from lessons_lib.report.cases import Cases, read_cases
from lessons_lib.report.errors import ReportError
from lessons_lib.report.numerals import currency_signs, read_cost, read_number
from lessons_lib.report.table import File, Progress, Table, read_table
from lessons_lib.report.thresholds import check_scale, default_threshold

FEWEST_POSITIVES_TO_CHOOSE = 20
FOLDS = 5


class Cheapest(NamedTuple):
    threshold: float
    matrix: ConfusionMatrix
    cost: float
    cross_validated_cost: float


class Report:
    """Cheap to build again from the same `cases`, at another threshold or other costs.

    It shows itself in a notebook, and `print` gives the terminal's summary.
    """

    def __init__(
        self,
        cases: Cases,
        *,
        threshold: float | str | None = None,
        miss_cost: float | str | None = None,
        false_alarm_cost: float | str | None = None,
    ) -> None:
        if threshold is not None and not len(cases.scores):
            raise ReportError("A threshold needs a column of scores or confidences to cut.")
        self.cases = cases
        self.threshold = (
            default_threshold(cases) if threshold is None else read_number(threshold, "threshold")
        )
        self.prices = _prices(cases, miss_cost, false_alarm_cost)
        self._cut = -math.inf if self.threshold is None else self.threshold

    @cached_property
    def categories(self) -> CategoryMatrix | None:
        """Every predicted label against every actual one; None for scores."""
        if self.cases.confidences and self.threshold is not None:
            return self.cases.confidences.at(self.threshold)
        return self.cases.categories

    @cached_property
    def matrix(self) -> ConfusionMatrix | CategoryMatrix:
        """Two classes when there is a positive class, and otherwise every category."""
        cases, categories = self.cases, self.categories
        if cases.sweep:
            return cases.sweep.at(self._cut)
        assert categories
        if cases.positive is None:
            return categories
        matrix = ConfusionMatrix(tp=0, fp=0, fn=0, tn=categories.total)
        if cases.positive in categories.categories:
            matrix = categories.fold(cases.positive)
        two = len({*categories.categories, cases.positive}) == 2
        negative = cases.negative if two else f"not {cases.positive}"
        return replace(matrix, positive=cases.positive, negative=negative)

    @property
    def answered(self) -> int:
        """Cases that have a score, or a prediction that is confident enough."""
        if sweep := self.cases.sweep:
            return sweep.at(-math.inf).flagged
        assert self.categories
        return self.categories.answered

    @property
    def unanswered(self) -> int:
        return self.matrix.total - self.answered

    @property
    def coverage(self) -> float:
        answers = self.cases.sweep or self.categories
        assert answers
        return answers.coverage

    @property
    def groups(self) -> dict[str, ConfusionMatrix]:
        """Without a positive class, `tp` counts the right answers and `flagged` all answers."""
        return {name: sweep.at(self._cut) for name, sweep in self.cases.groups.items()}

    @property
    def too_few_to_choose(self) -> bool:
        """Whether the scores have too few positive cases to choose a threshold by."""
        sweep = self.cases.sweep
        return sweep is not None and sweep.positives < FEWEST_POSITIVES_TO_CHOOSE

    @cached_property
    def cheapest(self) -> Cheapest | None:
        """None without scores and costs, or with too few positive cases to choose by."""
        sweep, prices = self.cases.sweep, self.prices
        if not (sweep and prices) or self.too_few_to_choose:
            return None
        threshold = sweep.cheapest(**prices)
        matrix = sweep.at(threshold)
        expected = cross_validated_cost(sweep, **prices, folds=FOLDS, seed=0)
        return Cheapest(threshold, matrix, matrix.cost(**prices), expected)

    # The writers below read a Report, so each is imported on use.

    def to_dict(self) -> dict[str, Any]:
        """What `lessons report --json` prints."""
        from lessons_lib.report.figures import figures

        return figures(self)

    def to_html(self) -> str:
        """One self-contained page of totals."""
        from lessons_lib.report.page import page_body, whole_page

        return whole_page(self.cases.origin.name, page_body(self))

    def save(self, path: str | os.PathLike[str]) -> Path | None:
        """Write the page. An earlier report there is renamed, and its new path returned."""
        from lessons_lib.report.saving import save_page

        return save_page(self.to_html(), path, self.cases.origin.path)

    def _repr_html_(self) -> str:
        from lessons_lib.report.page import page_body

        return str(page_body(self))

    def __repr__(self) -> str:
        from lessons_lib.report.terminal import summary

        return summary(self)


def evaluate(
    file: File | Table,
    *,
    actual: str,
    predicted: str | None = None,
    confidence: str | None = None,
    score: str | None = None,
    threshold: float | str | None = None,
    positive: str | int | None = None,
    predicted_positive: str | int | None = None,
    miss_cost: float | str | None = None,
    false_alarm_cost: float | str | None = None,
    group: str | None = None,
    sheet: str | None = None,
    progress: Progress | None = None,
) -> Report:
    """Everything that `lessons report` does, in one call. Raises ReportError."""
    if not isinstance(file, Table):
        named = [name for name in (actual, predicted, score) if name]
        file = read_table(file, sheet=sheet, progress=progress, columns=named)
    cases = read_cases(
        file,
        actual=actual,
        predicted=predicted,
        confidence=confidence,
        score=score,
        positive=positive,
        predicted_positive=predicted_positive,
        group=group,
    )
    report = Report(
        cases, threshold=threshold, miss_cost=miss_cost, false_alarm_cost=false_alarm_cost
    )
    # Not in Report, where a slider may go anywhere: only a typed threshold can be a slip.
    if report.threshold is not None:
        check_scale(cases, report.threshold)
    return report


def _prices(
    cases: Cases, miss: float | str | None, false_alarm: float | str | None
) -> Prices | None:
    if miss is None and false_alarm is None:
        return None
    if miss is None or false_alarm is None:
        raise ReportError("Give both costs, of a miss and of a false alarm, or neither.")
    if cases.positive is None:
        raise ReportError("Costs need a positive class, to tell a miss from a false alarm.")
    if len(signs := currency_signs(f"{miss}{false_alarm}")) > 1:
        raise ReportError(f"The costs are in {' and '.join(sorted(signs))}. Give both in one unit.")
    miss = read_cost(miss, "cost of a miss")
    false_alarm = read_cost(false_alarm, "cost of a false alarm")
    if not (0 <= miss < 1e15 and 0 <= false_alarm < 1e15 and miss + false_alarm):
        raise ReportError(
            f"The costs are {miss:g} for a miss and {false_alarm:g} for a false alarm. "
            "Give amounts that are not negative, not endless and not both 0."
        )
    return Prices(miss_cost=miss, false_alarm_cost=false_alarm)
