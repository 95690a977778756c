"""Decide which rows are cases, and how many cases each stands for."""

import math
import re
from collections import defaultdict
from dataclasses import dataclass, field, replace
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from lessons_lib.metrics.columns.arrays import Mask
from lessons_lib.metrics.columns.spelling import NO, YES, label_key, name_key
from lessons_lib.report.choices import Choices
from lessons_lib.report.errors import Answer, ReportError
from lessons_lib.report.judging.columns import Columns
from lessons_lib.report.judging.naming import FEWEST_CASES
from lessons_lib.report.reading.rows import Kind, is_a_title
from lessons_lib.report.reading.table import HEAD_ROWS, Cells, Table
from lessons_lib.report.text import looks_like_a_number, quoted
from lessons_lib.views.wording import counted

TOTALS = "of totals or notes"
EMPTY = "with nothing in any cell"

_NO_CASES = {
    Kind.HEADER: "repeating the header",
    Kind.RULE: "drawn as a line",
    Kind.EMPTY_LINE: EMPTY,
}
_COUNT = r"(n|count|cnt|cases|freq|frequency|anzahl|aantal|effectif|cantidad)"
_NAMED_COUNT = re.compile(rf"{_COUNT}|count ?\(.*\)|(count of|number of cases|anzahl von)\b.*")
_MAY_BE_A_COUNT = re.compile(rf".*\b({_COUNT}|total|size|volume|weight|num|number of|tickets)\b.*")
_PLAINLY_A_TOTAL = re.compile(r"(.*totals?|sum|average|avg|mean|median):?( \(\d+\))?")


@dataclass
class Rows:
    """The rows that are still in play, and the others by the reason that they were set aside."""

    kept: Mask
    set_aside: dict[str, Mask] = field(default_factory=dict)
    questions: list[ReportError] = field(default_factory=list)

    def leave_out(self, rows: Mask, reason: str) -> None:
        if (rows := rows & self.kept).any():
            self.set_aside[reason] = self.set_aside.get(reason, False) | rows
            self.kept = self.kept & ~rows


def sort_rows(table: Table, columns: Columns, choices: Choices) -> tuple[Rows, Columns]:
    """The columns come back changed only if the user asked to fill empty cells from above."""
    rows = Rows(np.ones(len(table.kinds), dtype=bool))
    for kind, reason in _NO_CASES.items():
        rows.leave_out(table.kinds == kind, reason)
    # Where an empty cell is a label and no other column marks a case, an empty row is a case.
    if "" not in choices.negative + choices.positive or len(table.columns) > len(columns.all):
        rows.leave_out(table.kinds == Kind.EMPTY_CELLS, EMPTY)
    _hidden(table, rows, choices)
    _totals(table, columns, rows, choices)
    if not columns.count and "one-case-per-row" not in choices.assume:
        _ask_about_counts(table, columns, rows)
    actual = _filled_down(columns.actual, rows, choices, is_pivot=columns.count is not None)
    group = columns.group and _filled_down(columns.group, rows, choices, is_pivot=False)
    return rows, replace(columns, actual=actual, group=group)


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


def _totals(table: Table, columns: Columns, rows: Rows, choices: Choices) -> None:
    """A word proves nothing, since "Average" may be a label. What the row holds must settle it."""
    like_totals = rows.kept & (table.kinds == Kind.LIKE_A_TOTAL)
    if not like_totals.any() or "no-totals" in choices.assume:
        return
    texts = [c.texts_in(rows.kept & ~like_totals) for c in (columns.actual, *columns.predicted)]
    known = {label_key(text) for column in texts for text in column} - {""}
    # A total stands under a title of its own, so a word that labels other rows marks a case.
    like_totals &= ~columns.actual.where(
        lambda text: label_key(text) in known and not looks_like_a_number(text)
    )
    places = np.flatnonzero(like_totals)
    by_title: dict[str, list[int]] = defaultdict(list)
    for place, row in zip(places.tolist(), table.rows_at(places), strict=True):
        by_title[name_key(next(filter(str.strip, row), ""))].append(place)
    numbers = {label_key(text) for column in texts for text in column if looks_like_a_number(text)}
    totals = like_totals & _cannot_be_cases(
        columns, numbers | (known & {YES, NO} if numbers else set())
    )
    sure = [title for title, same in by_title.items() if 2 * totals[same].sum() >= len(same)]
    # Beside a sure total, the others are known by sharing its word: North total, South total.
    words = {word for title in sure for word in title.split() if is_a_title(word)}
    has_label = columns.actual.where(str.strip)
    for title, same in sorted(by_title.items()):
        is_plain = len(same) < FEWEST_CASES and _PLAINLY_A_TOTAL.fullmatch(title)
        is_related = words.intersection(title.split()) or (sure and title in ("max", "min"))
        if is_related or (is_plain and (sure or "totals" in choices.assume)):
            totals[same] = True
        elif is_plain and has_label[same].any():
            cells = ", ".join(filter(str.strip, next(table.rows_at(np.array(same[:1])))))
            rows.questions.append(
                ReportError(
                    f"Row {table.first_number + same[0]:,} reads {quoted(cells)}. Is it a total?",
                    Answer("Yes, leave such rows out", ("assume", "totals")),
                    Answer("No, it is a case", ("assume", "no-totals")),
                )
            )
        elif is_plain:
            totals[same] = True
    rows.leave_out(totals, TOTALS)


def _cannot_be_cases(columns: Columns, numbers: set[str]) -> Mask:
    """Rows with a number that labels no other row, or with a count and no answer."""
    found = np.zeros(len(columns.actual.codes), dtype=bool)
    for cells in (columns.actual, *columns.predicted):
        found |= cells.where(lambda n: looks_like_a_number(n) and label_key(n) not in numbers)
    if columns.count and columns.predicted:
        found |= ~columns.predicted[0].where(str.strip)
    return found


def _ask_about_counts(table: Table, columns: Columns, rows: Rows) -> None:
    head = [row for row in table.first_rows(HEAD_ROWS) if "total" not in " ".join(row).lower()]
    by_column = list(zip(*head, strict=True))
    in_use = {cells.name for cells in columns.all}
    for at, (name, values) in enumerate(zip(table.columns, by_column, strict=False)):
        are_whole = all(re.fullmatch(r"\d+([,. ']\d{3})*(\.0+)?|", value) for value in values)
        if name in in_use or not are_whole or set(values) <= {"", "0", "1"}:
            continue
        if len(values) > 2 and _is_numbering(values):
            continue
        others = by_column[:at] + by_column[at + 1 :]
        if _NAMED_COUNT.fullmatch(name_key(name)) or _is_summary(name, values, others):
            rows.questions.append(
                ReportError(
                    f"The column {quoted(name)} may say how many cases each row stands for. "
                    "Does it?",
                    Answer(f"Yes, count each row by {quoted(name)}", ("count", name)),
                    Answer("No, each row is one case", ("assume", "one-case-per-row")),
                )
            )


def _is_numbering(values: tuple[str, ...]) -> bool:
    numbers = sorted(int(value) for value in values if value.isdecimal())
    return all(b - a == 1 for a, b in pairwise(numbers)) and len(numbers) > len(values) / 2


def _is_summary(name: str, values: tuple[str, ...], others: list[tuple[str, ...]]) -> bool:
    """A summary has one row for each combination of its other columns, and no case number."""
    rows = len(values)
    others = [column for column in others if not _are_all_different_numbers(column)] or others
    if rows < 3 or len(set(zip(*others, strict=True))) < rows:
        return False
    kinds = [len(set(column)) for column in others]
    if _MAY_BE_A_COUNT.fullmatch(name_key(name)):
        return max(kinds) < rows
    numbers = sorted(int(re.sub(r"\D|\.0+$", "", value)[:18] or 0) for value in values)
    is_serial = len(set(numbers)) == rows and numbers[-1] - numbers[0] < 2 * rows
    return max(kinds) < rows and not is_serial and 3 * rows >= math.prod(kinds)


def _are_all_different_numbers(column: tuple[str, ...]) -> bool:
    return len(set(column)) == len(column) and all(map(looks_like_a_number, column))


def _filled_down(cells: Cells, rows: Rows, choices: Choices, *, is_pivot: bool) -> Cells:
    """Merged cells and pivot tables write a value once, above a run of empty cells."""
    is_empty = ~cells.where(str.strip)
    gaps, filled = rows.kept & is_empty, rows.kept & ~is_empty
    if "no-fill" in choices.assume or not gaps.any() or gaps[np.argmax(rows.kept)]:
        return cells
    uses: NDArray[np.intp] = np.bincount(cells.codes[filled])
    if not (is_pivot or (uses.max() == 1 and 1 < uses.sum() <= gaps.sum())):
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
