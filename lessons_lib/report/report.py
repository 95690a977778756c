"""A judged file, and the forms that it can take.

Each writer is imported on use, so that the command starts without a template engine.
"""

import os
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from lessons_lib.metrics import CategoryMatrix, ConfusionMatrix
from lessons_lib.report.choices import Amount, Choices
from lessons_lib.report.errors import ReportError
from lessons_lib.report.judging.cases import Cases
from lessons_lib.report.judging.judgement import judge
from lessons_lib.report.judging.result import Result
from lessons_lib.report.writing.saving import save_new, save_page

if TYPE_CHECKING:
    from markupsafe import Markup

    from lessons_lib.report.writing.mistakes import Mistakes
    from lessons_lib.views.grid import Grid

Thresholds = Amount | list[Amount] | tuple[Amount, ...] | None


class Report:
    """Cheap to build again from the same `cases`, at another threshold or other costs.

    It shows itself in a notebook, and `print` gives the terminal's summary.
    """

    def __init__(
        self,
        cases: Cases,
        choices: Choices | None = None,
        *,
        threshold: Thresholds = None,
        miss_cost: Amount | None = None,
        false_alarm_cost: Amount | None = None,
        min_recall: Amount | None = None,
        max_flags: Amount | None = None,
    ) -> None:
        if choices is None:
            choices = replace(
                cases.choices,
                thresholds=_one_for_each_model(cases, threshold),
                miss_cost=miss_cost,
                false_alarm_cost=false_alarm_cost,
                min_recall=min_recall,
                max_flags=max_flags,
            )
        elif choices.for_cases != cases.choices:
            raise ReportError("These cases were read with other choices. Read them again.")
        self._judged = judged = judge(cases, choices)
        self.cases, self.choices, self.costs = cases, choices, judged.costs
        self.models = judged.models

    @property
    def _only(self) -> Result:
        return self.models[self.cases.models.index(self.cases.only_model)]

    @property
    def matrix(self) -> ConfusionMatrix | CategoryMatrix:
        """The cases as counted. In an audit its recall is not the model's: `recall` is."""
        return self._only.matrix

    @property
    def recall(self) -> float:
        """Scaled in an audit, and nan where the file cannot tell. So are the next two."""
        return self._only.recall

    @property
    def precision(self) -> float:
        return self._only.precision

    @property
    def accuracy(self) -> float:
        return self._only.accuracy

    @property
    def headline(self) -> str:
        from lessons_lib.report.writing.opening import headline

        return headline(self._judged)

    @cached_property
    def opening(self) -> list[str]:
        from lessons_lib.report.writing.opening import opening

        return opening(self._judged)

    @cached_property
    def cautions(self) -> list[str]:
        from lessons_lib.report.writing.cautions import cautions

        return cautions(self._judged)

    @cached_property
    def notes(self) -> list[str]:
        from lessons_lib.report.writing.account import notes

        return notes(self.cases)

    def measures(self) -> "Grid":
        from lessons_lib.report.writing.measures import measures

        return measures(self._judged)

    def mistakes(self, most: int = 50, kind: str | None = None) -> "Mistakes":
        """The first rows with a "miss" or "false alarm", or else a "wrong" or "no answer"."""
        from lessons_lib.report.writing.mistakes import first_mistakes

        return first_mistakes(self._judged, most, kind)

    def mistakes_csv(self) -> str:
        from lessons_lib.report.writing.mistakes import mistakes_csv

        return mistakes_csv(self._judged)

    def save_mistakes(self, path: str | os.PathLike[str]) -> None:
        """Write every mistake to a new CSV file."""
        save_new(self.mistakes_csv(), path)

    def to_dict(self) -> dict[str, Any]:
        """What `lessons report --json` prints."""
        from lessons_lib.report.writing.figures import figures

        return figures(self._judged)

    def body(self) -> "Markup":
        """What the page holds, to put inside another."""
        from lessons_lib.report.writing.page import page_body

        return page_body(self._judged)

    def to_html(self) -> str:
        """One self-contained page of totals."""
        from lessons_lib.report.writing.page import whole_page

        return whole_page(self._judged)

    def save(self, path: str | os.PathLike[str]) -> Path | None:
        """Write the page. An earlier report there is renamed, and its new path returned."""
        return save_page(self.to_html(), path, self.cases.table.path)

    def _repr_html_(self) -> str:
        return str(self.body())

    def __repr__(self) -> str:
        from lessons_lib.report.writing.terminal import summary

        return summary(self._judged)


def _one_for_each_model(cases: Cases, given: Thresholds) -> tuple[Amount | None, ...]:
    """Thresholds go, in order, to the models that have numbers. One serves them all."""
    if given is None or (isinstance(given, list | tuple) and not given):
        return ()
    thresholds = list(given) if isinstance(given, list | tuple) else [given]
    takers = [model for model in cases.models if model.values is not None]
    if not takers:
        raise ReportError("A threshold needs a column of scores or confidences to cut.")
    if len(thresholds) > len(takers):
        raise ReportError(
            f"There are {len(thresholds)} thresholds, but only {len(takers)} of the columns can "
            "take one. To compare two thresholds, choose the same score twice."
        )
    by_model = dict(zip(takers, thresholds * len(takers), strict=False))
    return tuple(map(by_model.get, cases.models))
