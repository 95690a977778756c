"""A reviewer's sheet may say only whether the model was right. With two labels, that is enough."""

import re
from dataclasses import replace

import numpy as np

from lessons_lib.metrics.columns.spelling import NO, YES, label_key, name_key
from lessons_lib.report.choices import Choices
from lessons_lib.report.errors import Answer, ReportError
from lessons_lib.report.judging.columns import Columns
from lessons_lib.report.judging.ledger import Rows
from lessons_lib.report.reading.gaps import is_gap
from lessons_lib.report.reading.table import Cells
from lessons_lib.report.text import quoted

_RIGHT = {"correct", "right", "agree", "agreed"}
_WRONG = {"incorrect", "wrong", "disagree", "disagreed"}
# "Model correct?" asks for a verdict, but "Correct label" holds the truth.
_ASKS_IF_RIGHT = re.compile(
    r"(.* )?(is)?(correct|right|agree[ds]?|match(es)?)\W*((y/n|yes/no)\W*)?"
)


def with_verdicts_read(columns: Columns, rows: Rows, choices: Choices) -> Columns:
    actual = columns.actual
    if "verdicts" in choices.assume:
        if not (labels := _two_labels(columns, rows)):
            raise ReportError(
                "Right and wrong give the true labels only for one model that answers with two "
                "labels. Add a column with each case's true label."
            )
        return replace(columns, actual=_true_labels(actual, columns.models[0], *labels))
    # Where the model's column speaks of right and wrong too, it judges some other model.
    may_be_verdicts = _speaks_of_right(actual) and not any(map(_speaks_of_right, columns.predicted))
    if may_be_verdicts and "true-labels" not in choices.assume and _two_labels(columns, rows):
        rows.questions.append(
            ReportError(
                f"{quoted(actual.name)} may say whether the model was right, and not what each "
                "case really was. Which does it say?",
                Answer("Whether the model was right", ("assume", "verdicts")),
                Answer("What each case really was", ("assume", "true-labels")),
            )
        )
    return columns


def _speaks_of_right(cells: Cells) -> bool:
    keys = set(map(label_key, cells.texts))
    is_asked = _ASKS_IF_RIGHT.fullmatch(name_key(cells.name)) and keys & {YES, NO}
    return bool(is_asked or (keys & _RIGHT and keys & _WRONG))


def _two_labels(columns: Columns, rows: Rows) -> list[str]:
    """Empty unless there is one model, and it answers with two labels."""
    if len(columns.models) != 1 or not columns.predicted:
        return []
    spellings = (next(iter(each)) for each in columns.predicted[0].labels(rows.kept).values())
    labels = [text for text in spellings if not is_gap(text)]
    return labels if len(labels) == 2 else []


def _true_labels(verdicts: Cells, model: Cells, first: str, second: str) -> Cells:
    """A cell that is no verdict stays as written, so that the report can ask about it."""
    right = verdicts.where(lambda text: label_key(text) in {YES, *_RIGHT})
    wrong = verdicts.where(lambda text: label_key(text) in {NO, *_WRONG})
    said_first = model.where(lambda text: label_key(text) == label_key(first))
    start = len(verdicts.texts)
    codes = np.select(
        [~(right | wrong), model.where(is_gap), right == said_first],
        [verdicts.codes, start, start + 1],
        start + 2,
    )
    return Cells(verdicts.name, [*verdicts.texts, "", first, second], codes.astype(np.int32))
