"""Decide which rows are cases."""

from dataclasses import replace

import numpy as np

from lessons_lib.report.choices import Choices
from lessons_lib.report.errors import Answer, ReportError
from lessons_lib.report.judging.columns import Columns
from lessons_lib.report.judging.counted import ask_about_counts, ask_about_weights
from lessons_lib.report.judging.ledger import EMPTY, Rows
from lessons_lib.report.judging.repeats import set_repeats_aside
from lessons_lib.report.judging.subsets import choose_rows
from lessons_lib.report.judging.totals import set_totals_aside
from lessons_lib.report.reading.rows import Kind
from lessons_lib.report.reading.table import Cells, Table
from lessons_lib.report.text import quoted
from lessons_lib.views.wording import counted

_NO_CASES = {
    Kind.HEADER: "repeating the header",
    Kind.RULE: "drawn as a line",
    Kind.EMPTY_LINE: EMPTY,
}


def sort_rows(table: Table, columns: Columns, choices: Choices) -> tuple[Rows, Columns]:
    """The rows to judge, and the columns, with empty cells filled from above if the user asked."""
    rows = Rows(np.ones(len(table.kinds), dtype=bool))
    for kind, reason in _NO_CASES.items():
        rows.leave_out(table.kinds == kind, reason)
    # If the user says that an empty cell is a label, a row of empty cells may be a case. In a
    # file with further columns it still is not, since a case would fill some of those.
    empty_is_a_label = "" in map(choices.key, choices.negative + choices.positive)
    if not empty_is_a_label or len(table.columns) > len(columns.all):
        rows.leave_out(table.kinds == Kind.EMPTY_CELLS, EMPTY)
    _ask_about_sheets(table, columns, rows)
    _set_hidden_aside(table, rows, choices)
    if not columns.count and "one-case-per-row" not in choices.assume:
        ask_about_weights(table, rows)
        ask_about_counts(table, columns, rows)
    set_totals_aside(table, columns, rows, choices)
    columns = _with_cells_filled_down(columns, rows, choices)
    choose_rows(table, columns.subsets, rows, choices)
    set_repeats_aside(table, columns, rows, choices)
    return rows, columns


def _ask_about_sheets(table: Table, columns: Columns, rows: Rows) -> None:
    """The longest sheet may hold the training cases, and a shorter one the test."""
    if rivals := table.source.rival_sheets([cells.name for cells in columns.all]):
        sheets = [name for name in table.sheets if name == table.sheet or name in rivals]
        rows.questions.append(
            ReportError(
                f"{len(sheets):,} sheets have these columns. To judge them together, copy them "
                "under each other in one sheet. Otherwise, which one should be judged?",
                *(Answer(f"Read {quoted(name)}", ("sheet", name)) for name in sheets),
            )
        )


def _set_hidden_aside(table: Table, rows: Rows, choices: Choices) -> None:
    """A filter may hide rows on purpose, or may just have been left on."""
    places = np.asarray(table.source.hidden_rows, dtype=np.intp) - table.first_number
    hidden = np.zeros_like(rows.kept)
    hidden[places[(places >= 0) & (places < len(hidden))]] = True
    if "visible-rows" in choices.assume:
        rows.leave_out(hidden, "hidden in the sheet")
    elif "all-rows" not in choices.assume and (unseen := int(np.sum(hidden & rows.kept))):
        everything = int(rows.kept.sum())
        rows.questions.append(
            ReportError(
                f"The sheet hides {unseen:,} of its {counted(everything, 'row')}, as a filter "
                "does. Which rows should be judged?",
                Answer(f"Only the {everything - unseen:,} on show", ("assume", "visible-rows")),
                Answer(f"All {everything:,}", ("assume", "all-rows")),
            )
        )


def _with_cells_filled_down(columns: Columns, rows: Rows, choices: Choices) -> Columns:
    of_labels = (columns.actual, *columns.predicted, columns.group, *columns.subsets.values())
    filled = {
        cells: _filled_down(cells, rows, choices, is_pivot=columns.count is not None)
        for cells in filter(None, of_labels)
    }
    return replace(
        columns,
        actual=filled[columns.actual],
        models=[filled.get(cells, cells) for cells in columns.models],
        predicted=[filled[cells] for cells in columns.predicted],
        group=columns.group and filled[columns.group],
        subsets={name: filled[cells] for name, cells in columns.subsets.items()},
    )


def _filled_down(cells: Cells, rows: Rows, choices: Choices, *, is_pivot: bool) -> Cells:
    """Merged cells and pivot tables write a value once, above a run of empty cells."""
    is_empty = ~cells.where(str.strip)
    gaps, filled = rows.kept & is_empty, rows.kept & ~is_empty
    if "no-fill" in choices.assume or not gaps.any() or gaps[np.argmax(rows.kept)]:
        return cells
    # In such a column most values have empty cells below them, and each value is written once.
    # Only a pivot table writes a value again, under each of its outer headings.
    runs = np.count_nonzero(np.diff(is_empty[rows.kept].astype(np.int8)) == 1)
    uses = np.bincount(cells.codes[filled])
    if runs < 2 or runs <= uses.sum() / 2 or (uses.max() > 1 and not is_pivot):
        return cells
    if "fill-down" in choices.assume:
        above = np.maximum.accumulate(np.where(filled, np.arange(len(filled)), 0))
        return replace(cells, codes=cells.codes[above])
    rows.questions.append(
        ReportError(
            f"The column {quoted(cells.name)} has empty cells under each value, as merged cells "
            "and pivot tables leave. Does an empty cell repeat the value above it?",
            Answer("Yes, fill them from above", ("assume", "fill-down")),
            Answer("No, they have no value", ("assume", "no-fill")),
        )
    )
    return cells
