"""Decide which rows are cases."""

import re
from collections import Counter
from dataclasses import replace

import numpy as np

from lessons_lib.metrics.columns.spelling import name_key
from lessons_lib.report.choices import Choices
from lessons_lib.report.errors import Answer, ReportError
from lessons_lib.report.judging.columns import Columns
from lessons_lib.report.judging.counted import ask_about_counts
from lessons_lib.report.judging.ledger import EMPTY, Rows
from lessons_lib.report.judging.result import FEW_CASES
from lessons_lib.report.judging.totals import set_totals_aside
from lessons_lib.report.reading.rows import Kind
from lessons_lib.report.reading.table import Cells, Table
from lessons_lib.report.text import quoted
from lessons_lib.views.wording import counted

_CASE_NUMBER = re.compile(r"((ticket|case|incident|issue|sys|record) ?)?(id|number|no|key)|ticket")
_ROWS_SEARCHED_FOR_REPEATS = 20_000
_NO_CASES = {
    Kind.HEADER: "repeating the header",
    Kind.RULE: "drawn as a line",
    Kind.EMPTY_LINE: EMPTY,
}


def sort_rows(table: Table, columns: Columns, choices: Choices) -> tuple[Rows, Columns]:
    """The columns come back changed only if the user asked to fill empty cells from above."""
    rows = Rows(np.ones(len(table.kinds), dtype=bool))
    for kind, reason in _NO_CASES.items():
        rows.leave_out(table.kinds == kind, reason)
    # Where an empty cell is a label and no other column marks a case, an empty row is a case.
    is_label = not all(map(choices.key, choices.negative + choices.positive))
    if not is_label or len(table.columns) > len(columns.all):
        rows.leave_out(table.kinds == Kind.EMPTY_CELLS, EMPTY)
    _other_sheets(table, columns, rows)
    _hidden(table, rows, choices)
    if not columns.count and "one-case-per-row" not in choices.assume:
        ask_about_counts(table, columns, rows)
    set_totals_aside(table, columns, rows, choices)
    _repeats(table, columns, rows, choices)
    is_pivot = columns.count is not None
    filled = {
        cells: _filled_down(cells, rows, choices, is_pivot=is_pivot)
        for cells in filter(None, (columns.actual, *columns.predicted, columns.group))
    }
    return rows, replace(
        columns,
        actual=filled[columns.actual],
        models=[filled.get(cells, cells) for cells in columns.models],
        predicted=[filled[cells] for cells in columns.predicted],
        group=columns.group and filled[columns.group],
    )


def _other_sheets(table: Table, columns: Columns, rows: Rows) -> None:
    """The longest sheet may hold the training cases, and a shorter one the test."""
    if rivals := table.source.rival_sheets([cells.name for cells in columns.all]):
        sheets = [name for name in table.sheets if name == table.sheet or name in rivals]
        rows.questions.append(
            ReportError(
                f"{len(sheets):,} sheets have these columns. Which one should be judged?",
                *(Answer(f"Read {quoted(name)}", ("sheet", name)) for name in sheets),
            )
        )


def _hidden(table: Table, rows: Rows, choices: Choices) -> None:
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


def _repeats(table: Table, columns: Columns, rows: Rows, choices: Choices) -> None:
    """Overlapping exports and joined tables repeat a case. Only a case number can show that."""
    is_sure = "unique-rows" in choices.assume
    numbers = [
        at for at, name in enumerate(table.columns) if _CASE_NUMBER.fullmatch(name_key(name))
    ]
    if not is_sure and (not numbers or columns.count or "repeated-rows" in choices.assume):
        return
    places = np.flatnonzero(rows.kept)[: None if is_sure else _ROWS_SEARCHED_FOR_REPEATS]
    first_seen: dict[tuple[str, ...], int] = {}
    repeats, cases = np.zeros_like(rows.kept), Counter[str]()
    for place, row in zip(places.tolist(), table.rows_at(places), strict=True):
        case = row[numbers[0]] if numbers else ""
        repeats[place] = first_seen.setdefault(tuple(row), place) != place and (is_sure or case)
        cases[case] += 1
    if is_sure:
        rows.leave_out(repeats, "repeating another row")
        return
    name = quoted(table.columns[numbers[0]])
    # Whole tables were stacked: one export twice, or one for each model.
    is_stacked = len(cases) >= FEW_CASES and len(set(cases.values())) == 1 < max(cases.values())
    if is_stacked and len(first_seen) > len(cases):
        rows.questions.append(
            ReportError(
                f"Every {name} stands in {max(cases.values()):,} rows. If those are answers to "
                "one case, judging them together mixes the models and counts each case again. "
                "Give each model a column of its own, or is every row a case?",
                Answer("Every row is a case", ("assume", "repeated-rows")),
            )
        )
    elif repeats.any() and (is_stacked or len(cases) > 0.6 * len(places)):
        rows.questions.append(
            ReportError(
                f"Some rows stand twice, with the same {name}, such as row "
                f"{table.first_number + int(np.argmax(repeats)):,}. Is that one case?",
                Answer("Yes, count each once", ("assume", "unique-rows")),
                Answer("No, every row is a case", ("assume", "repeated-rows")),
            )
        )


def _filled_down(cells: Cells, rows: Rows, choices: Choices, *, is_pivot: bool) -> Cells:
    """Merged cells and pivot tables write a value once, above a run of empty cells."""
    is_empty = ~cells.where(str.strip)
    gaps, filled = rows.kept & is_empty, rows.kept & ~is_empty
    if "no-fill" in choices.assume or not gaps.any() or gaps[np.argmax(rows.kept)]:
        return cells
    # Ask only if most values stand above empty cells, and none recurs, except in a pivot table.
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
