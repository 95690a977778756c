"""The cases of a file, ready to be judged at any threshold and any costs."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from lessons_lib.metrics import CategoryMatrix, ConfidenceSweep, ThresholdSweep
from lessons_lib.metrics.columns.arrays import Mask
from lessons_lib.report.choices import Choices
from lessons_lib.report.errors import ReportError
from lessons_lib.report.judging.answers import NONE, Answers
from lessons_lib.report.judging.believable import check_is_believable
from lessons_lib.report.judging.categories import (
    Categories,
    check_label_columns,
    sort_into_categories,
)
from lessons_lib.report.judging.columns import Columns, check_models, read_columns
from lessons_lib.report.judging.doubts import Doubts
from lessons_lib.report.judging.groups import read_groups
from lessons_lib.report.judging.labels import Label, Meanings
from lessons_lib.report.judging.ledger import EMPTY, TOTALS, Rows
from lessons_lib.report.judging.rows import sort_rows
from lessons_lib.report.judging.scores import read_counts, read_scores
from lessons_lib.report.judging.totals import rolled_up
from lessons_lib.report.judging.verdicts import with_verdicts_read
from lessons_lib.report.judging.vocabulary import Counts, cases_in, read_vocabulary
from lessons_lib.report.reading import limits
from lessons_lib.report.reading.gaps import is_error
from lessons_lib.report.reading.rows import Kind
from lessons_lib.report.reading.table import Table
from lessons_lib.report.text import looks_like_a_number, quoted

NO_ACTUAL = "with no actual label"
NO_CASE = "said to be no case"

_MOST_NOTES = 20


@dataclass(frozen=True, kw_only=True, eq=False)
class Cases:
    """Build one with `read_cases`."""

    table: Table
    choices: Choices
    columns: Columns
    models: tuple[Answers, ...]
    # Each case's position among the rows below the header.
    positions: NDArray[np.intp]
    # The labels in the truth and the cases that have each, commonest first.
    labels: dict[str, int]
    # Every label in the file, with its spellings and its meaning.
    vocabulary: list[Label]
    # The categories that the page may name.
    public: frozenset[str]
    # The numbers of the rows that were not judged, by reason.
    set_aside: dict[str, NDArray[np.intp]]
    # Of those, the cases that the file meant as data.
    skipped: int
    short_rows: int
    no_confidence: int

    @property
    def only_model(self) -> Answers:
        if len(self.models) > 1:
            raise ReportError("There are two models here. Ask models[0] or models[1].")
        return self.models[0]

    @property
    def positive(self) -> str | None:
        return self.models[0].positive_name

    @property
    def sweep(self) -> ThresholdSweep | None:
        return self.only_model.sweep

    @property
    def categories(self) -> CategoryMatrix | None:
        return self.only_model.categories

    @property
    def confidences(self) -> ConfidenceSweep | None:
        return self.only_model.confidences


def labels_in(table: Table, choices: Choices) -> list[Label]:
    """It asks no question, so that a user can look at the labels before answering one."""
    return _read_labels(table, choices)[-1].listed()


def cases_from(table: Table, choices: Choices) -> Cases:
    check_models(choices)
    columns, rows, counts, meanings = _read_labels(table, choices)
    if rows.questions:
        raise rows.questions[0]
    if not meanings.real:
        raise ReportError(
            f"The column {quoted(columns.actual.name)} is empty, so no row can be judged."
        )
    check_label_columns(columns, meanings)
    if doubt := next(iter(Doubts(table, columns, meanings, counts)), None):
        raise doubt
    categories = sort_into_categories(columns, meanings, counts)
    rows.leave_out(categories.no_case, NO_CASE)
    # Rows with no actual label stay with the cases, since an audit is scaled up to them.
    kept = rows.kept & ~_broken(columns, categories, rows.kept, counts)
    rows.leave_out(categories.truth == NONE, NO_ACTUAL)
    models, no_confidence = _answers(table, columns, categories, rows.kept, counts, choices)
    models = [model.among(kept) for model in models]
    for model in models:
        check_is_believable(model, choices)
    skipped = cases_in(rows.set_aside.get(NO_ACTUAL, ~np.ones_like(kept)), counts)
    skipped += sum(int(rows.set_aside[why].sum()) for why in {TOTALS, NO_CASE} & {*rows.set_aside})
    set_aside = {why: np.flatnonzero(at) + table.first_number for why, at in rows.set_aside.items()}
    if table.title_rows:
        set_aside["above the header"] = np.array(table.title_rows)
    return Cases(
        table=table,
        choices=choices.for_cases,
        columns=columns,
        models=tuple(models),
        positions=np.flatnonzero(kept),
        labels=categories.labels,
        vocabulary=meanings.listed(),
        public=categories.public,
        set_aside=set_aside,
        skipped=skipped,
        short_rows=int(np.sum(kept & (table.kinds == Kind.SHORT))),
        no_confidence=no_confidence,
    )


def _read_labels(table: Table, choices: Choices) -> tuple[Columns, Rows, Counts | None, Meanings]:
    rows, columns = sort_rows(table, read_columns(table, choices), choices)
    if "corrections-only" in choices.assume and columns.predicted:
        columns = replace(columns, actual=columns.actual.filled_from(columns.predicted[0]))
    columns = with_verdicts_read(columns, rows, choices)
    counts = None
    if columns.count:
        counts = read_counts(table, columns.count, rows.kept, choices)
        rows.leave_out(counts == 0, "with a count of 0")
        rows.leave_out(rolled_up(columns, rows.kept, counts), TOTALS)
    if not rows.kept.any():
        raise ReportError(f"Every row is set aside: {', '.join(rows.set_aside) or EMPTY}.")

    def meanings() -> Meanings:
        labelled = [columns.actual, *columns.predicted]
        return Meanings(read_vocabulary(labelled, rows.kept, counts, choices.key), choices)

    found = meanings()
    if (notes := _notes(table, columns, found)).any():
        rows.leave_out(notes, TOTALS)
        found = meanings()
    return columns, rows, counts, found


def _notes(table: Table, columns: Columns, meanings: Meanings) -> Mask:
    """Rows with an actual label that stands nowhere else, and no sign of being a case.

    Such a row has no other cell, as in "(100 rows)", or has a figure and no case number.
    """
    words, predicted = meanings.words, meanings.words.predicted
    once = {key for key, cases in meanings.real.items() if cases == 1 and key not in predicted}
    once = {key for key in once if not meanings.is_settled(key)}
    notes = np.zeros_like(words.kept)
    if not 0 < len(once) <= _MOST_NOTES or len(once) == len(meanings.real):
        return notes
    places = np.flatnonzero(words.kept & words.where(0, once.__contains__))
    if table.numbering:
        unnumbered = words.kept & table.numbering.is_empty
        if unnumbered.sum() < words.kept.sum() / 10:
            is_a_figure = words.where(0, looks_like_a_number)
            notes[places] = (unnumbered & is_a_figure)[places]
    for cells in columns.models:
        places = places[[not cells.texts[code].strip() for code in cells.codes[places]]]
    is_alone = (sum(map(bool, map(str.strip, row))) == 1 for row in table.rows_at(places))
    notes[places] |= np.fromiter(is_alone, bool)
    return notes


def _broken(columns: Columns, categories: Categories, rows: Mask, counts: Counts | None) -> Mask:
    """Rows to drop because their actual label is a spreadsheet error.

    If a fifth or more have one, they stay as unchecked cases: looking up a sample's labels gives
    #N/A for all the rest.
    """
    errors = rows & (categories.truth == NONE) & columns.actual.where(is_error)
    return np.asarray(errors & (cases_in(errors, counts) < cases_in(rows, counts) / 5))


def _answers(
    table: Table,
    columns: Columns,
    categories: Categories,
    judged: Mask,
    counts: Counts | None,
    choices: Choices,
) -> tuple[list[Answers], int]:
    """Each model's answers for every row, and how many predictions had no confidence."""
    if counts is not None and (columns.confidence or len(columns.predicted) < len(columns.models)):
        _check_counted_scores(counts)
    blank = Answers(
        "", categories.names, categories.positive, categories.negative, categories.truth
    )
    blank = replace(blank, counts=counts)
    if columns.group:
        names, codes = read_groups(columns.group, judged, counts, choices)
        blank = replace(blank, group_names=tuple(names), group_codes=codes)
    models, no_confidence, guesses = [], 0, iter(categories.guesses)
    for model, cells in zip(choices.models, columns.models, strict=True):
        if model.kind == "score":
            values = read_scores(table, cells, judged, choices)
            if "reversed-score" in choices.assume:
                values = _turned_round(values, judged)
            models.append(replace(blank, column=cells.name, values=values))
            continue
        models.append(replace(blank, column=cells.name, guesses=(given := next(guesses))))
        if not (judged & (given != NONE)).any():
            raise ReportError(
                f"The column {quoted(cells.name)} is empty in every row that has an actual label."
            )
        if columns.confidence:
            values = read_scores(table, columns.confidence, judged, choices)
            no_confidence = cases_in(judged & np.isnan(values) & (given != NONE), counts)
            values[np.isnan(values)] = np.nanmin(values[judged])
            models[-1] = replace(models[-1], values=values)
    return models, no_confidence


def _check_counted_scores(counts: Counts) -> None:
    if counts.sum() > limits.MOST_ROWS:
        raise ReportError(
            f"The counts add up to {counts.sum():,} cases, and with scores or confidences the "
            f"limit is {limits.MOST_ROWS:,}. Count a shorter period or a random sample."
        )


def _turned_round(scores: NDArray[np.float64], judged: Mask) -> NDArray[np.float64]:
    """One minus a probability, or else minus the score."""
    if np.nanmin(scores[judged]) >= 0 and np.nanmax(scores[judged]) <= 1:
        return np.round(1 - scores, 15)
    return -scores
