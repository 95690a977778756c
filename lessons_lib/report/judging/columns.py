"""Check that the choices go together, and read the columns that they name."""

from dataclasses import dataclass

from lessons_lib.report.choices import ASSUMPTIONS, MEANINGS, Choices
from lessons_lib.report.errors import ReportError
from lessons_lib.report.judging.subsets import subset_columns
from lessons_lib.report.reading.table import Cells, Table
from lessons_lib.report.text import listed, looks_like_a_number, quoted, suggestion


@dataclass(frozen=True)
class Columns:
    actual: Cells
    # One for each model, in the order of the choices.
    models: list[Cells]
    # Those of `models` that hold labels.
    predicted: list[Cells]
    confidence: Cells | None
    group: Cells | None
    count: Cells | None
    # The columns that may choose which rows are judged, by the name that they were asked for by.
    subsets: dict[str, Cells]

    @property
    def all(self) -> list[Cells]:
        others = filter(None, (self.confidence, self.group, self.count))
        return list(dict.fromkeys([self.actual, *self.models, *others]))


def read_columns(table: Table, choices: Choices) -> Columns:
    _check_answers(choices)
    predicted = [model.column for model in choices.models if model.kind == "predicted"]
    scores = [model.column for model in choices.models if model.kind == "score"]
    labels = [name for name in (choices.actual, *predicted, choices.group) if name is not None]
    subsets = subset_columns(table, choices)
    labels += subsets
    numbers = [name for name in (*scores, choices.confidence, choices.count) if name is not None]
    read = dict(zip(labels + numbers, table.read(labels, numbers), strict=True))

    def optional(name: str | None) -> Cells | None:
        return None if name is None else read[name]

    columns = Columns(
        read[choices.actual],
        [read[model.column] for model in choices.models],
        [read[name] for name in predicted],
        optional(choices.confidence),
        optional(choices.group),
        optional(choices.count),
        {name: read[name] for name in subsets},
    )
    if columns.actual in columns.models:
        raise ReportError(
            f"The column {quoted(choices.actual)} is chosen as both the truth and the model's "
            "answer, so the model could never be wrong. Choose two different columns."
        )
    if columns.actual.name in columns.actual.texts and all(
        cells.name in cells.texts or looks_like_a_number(cells.name) for cells in columns.models
    ):
        raise ReportError(
            f"The first row seems to be a case, since {quoted(choices.actual)} also stands below "
            "it. Add a row of column names at the top."
        )
    return columns


def check_models(choices: Choices) -> None:
    kinds = [model.kind for model in choices.models]
    if not kinds:
        raise ReportError("Choose either a column of predicted labels or a column of scores.")
    if len(kinds) > 2:
        raise ReportError(f"A report compares two models at most, but {len(kinds)} are chosen.")
    if choices.confidence is not None and kinds != ["predicted"]:
        raise ReportError(
            "A confidence belongs to one column of predicted labels, so it cannot go with a "
            "score or with a second model."
        )
    if choices.predicted_positive and not (choices.positive and "predicted" in kinds):
        raise ReportError(
            "To say which predicted label means the positive class, also give the column of "
            "predicted labels and the positive class."
        )


def _check_answers(choices: Choices) -> None:
    known = dict.fromkeys(word for answers in ASSUMPTIONS for word in answers)
    for word in set(choices.assume) - set(known):
        raise ReportError(
            f"There is no assumption {quoted(word)}.{suggestion(word, known)} "
            f"They are: {listed(known)}."
        )
    for answers in ASSUMPTIONS:
        if len(given := [word for word in answers if word in choices.assume]) > 1:
            raise ReportError(f"{' and '.join(map(quoted, given))} cannot both hold. Choose one.")
    said: list[tuple[str, str]] = []
    said += [(label, meaning) for meaning, at in MEANINGS.items() for label in getattr(choices, at)]
    said += [(label, f"the same as {quoted(other)}") for label, other in choices.same_as]
    meanings: dict[str, str] = {}
    for label, meaning in said:
        if (first := meanings.setdefault(choices.key(label), meaning)) != meaning:
            raise ReportError(f"{quoted(label)} cannot be both {first} and {meaning}. Choose one.")
