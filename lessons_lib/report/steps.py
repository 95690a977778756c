"""From a file to a report: in one call, step by step, or again and again as choices change."""

import os
from collections.abc import Iterable, Mapping
from typing import Any, TypedDict, Unpack

from lessons_lib.report.choices import Amount, Choices, Model
from lessons_lib.report.errors import ReportError
from lessons_lib.report.judging.cases import Cases, cases_from, labels_in
from lessons_lib.report.judging.labels import Label
from lessons_lib.report.judging.scale import check_threshold
from lessons_lib.report.reading.files import File, read_table
from lessons_lib.report.reading.table import Progress, Table
from lessons_lib.report.report import Report, Thresholds

Texts = str | int | Iterable[str | int] | None
Pairs = Mapping[Any, Any] | Iterable[tuple[Any, Any]] | None

_COLUMNS = ("actual", "confidence", "group", "count")
_LISTS = ("positive", "predicted_positive", "negative", "no_answer", "no_case", "assume")
_PAIRS = ("only", "same_as", "predicted_as")


class CaseOptions(TypedDict, total=False):
    """The options that decide the cases. docs/report.md says what each means."""

    actual: str
    predicted: Texts
    score: Texts
    confidence: str | None
    group: str | None
    count: str | None
    only: Pairs
    positive: Texts
    predicted_positive: Texts
    negative: Texts
    no_answer: Texts
    no_case: Texts
    same_as: Pairs
    predicted_as: Pairs
    assume: Texts


def read_cases(
    table: Table, choices: Choices | None = None, **options: Unpack[CaseOptions]
) -> Cases:
    """Give `actual`, and `predicted` labels, perhaps with a `confidence`, or a `score`."""
    return cases_from(table, choices or _choices(options))


def evaluate(
    file: "File | Table",
    *,
    threshold: Thresholds = None,
    miss_cost: Amount | None = None,
    false_alarm_cost: Amount | None = None,
    min_recall: Amount | None = None,
    max_flags: Amount | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
    mistakes: str | os.PathLike[str] | None = None,
    progress: Progress | None = None,
    **options: Unpack[CaseOptions],
) -> Report:
    """Everything that `lessons report` does, in one call. Raises ReportError.

    `file` is a path, a file's bytes or a pandas DataFrame. The other options are the command's:
    `actual`, `predicted`, `score`, `confidence`, `positive`, `group`, `count` and so on. For an
    option that the command repeats, give a list.
    """
    choices = _choices(options)
    if not isinstance(file, Table):
        named = [choices.actual, *(model.column for model in choices.models)]
        file = read_table(file, sheet=sheet, encoding=encoding, progress=progress, columns=named)
    report = Report(
        cases_from(file, choices),
        threshold=threshold,
        miss_cost=miss_cost,
        false_alarm_cost=false_alarm_cost,
        min_recall=min_recall,
        max_flags=max_flags,
    )
    # `judge` checks only thresholds typed as text. A number from code can be mistyped too.
    for model in report.models:
        if threshold is not None and model.threshold is not None:
            check_threshold(report.cases, model.answers, model.threshold)
    if mistakes is not None:
        report.save_mistakes(mistakes)
    return report


class OpenFile:
    """A file with its latest table and cases, so that a new choice repeats only what it changes."""

    def __init__(
        self, file: File, *, name: str | None = None, progress: Progress | None = None
    ) -> None:
        self._file, self._name, self._progress = file, name, progress
        self._table: tuple[object, Table] | None = None
        self._cases: Cases | None = None
        self._labels: tuple[Choices, list[Label]] | None = None

    def table(self, choices: Choices) -> Table:
        sheet, encoding = chosen = choices.sheet, choices.encoding
        if not self._table or self._table[0] != chosen:
            self._table = self._cases = None
            table = read_table(
                self._file, name=self._name, sheet=sheet, encoding=encoding, progress=self._progress
            )
            self._table = chosen, table
        return self._table[1]

    def labels(self, choices: Choices) -> list[Label]:
        if self._cases and self._cases.choices == choices.for_cases:
            return self._cases.vocabulary
        if not self._labels or self._labels[0] != choices.for_cases:
            self._labels = choices.for_cases, labels_in(self.table(choices), choices)
        return self._labels[1]

    def cases(self, choices: Choices) -> Cases:
        if not self._cases or self._cases.choices != choices.for_cases:
            self._cases = cases_from(self.table(choices), choices)
        return self._cases

    def report(self, choices: Choices) -> Report:
        return Report(self.cases(choices), choices)


def _choices(options: Mapping[str, Any]) -> Choices:
    if unknown := options.keys() - CaseOptions.__annotations__.keys():
        raise TypeError(f"There is no option {min(unknown)!r}.")
    if options.get("actual") is None:
        raise ReportError("Choose the column of actual labels.", setting="actual")
    given = {name: value for name, value in options.items() if value is not None}
    fields: dict[str, Any] = {name: str(given[name]) for name in _COLUMNS if name in given}
    fields |= {name: _texts(given.get(name, ())) for name in _LISTS}
    for name in _PAIRS:
        pairs = given.get(name, ())
        pairs = pairs.items() if isinstance(pairs, Mapping) else pairs
        fields[name] = tuple((str(a), text) for a, b in pairs for text in _texts(b))
    # In the order of the keywords, so that the old model can come first whatever its kind.
    models = tuple(
        Model(column, "score" if kind == "score" else "predicted")
        for kind in given
        if kind in ("predicted", "score")
        for column in _texts(given[kind])
    )
    return Choices(models=models, **fields)


def _texts(value: Any) -> tuple[str, ...]:
    is_one = isinstance(value, str) or not isinstance(value, Iterable)
    return (str(value),) if is_one else tuple(map(str, value))
