"""Count a case once, though overlapping exports, joins and histories give it several rows."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable

import numpy as np

from lessons_lib.report.choices import Choices
from lessons_lib.report.errors import Answer, ReportError
from lessons_lib.report.judging.columns import Columns
from lessons_lib.report.judging.ledger import Rows
from lessons_lib.report.judging.result import FEW_CASES
from lessons_lib.report.reading.gaps import is_gap
from lessons_lib.report.reading.table import Cells, Table
from lessons_lib.report.text import quoted
from lessons_lib.views.wording import counted

# The positions of the rows that one case stands in.
Case = list[int]

_EVERY_ROW = Answer("Every row is a case", ("assume", "repeated-rows"))
_MOST_PARTS = 8


def set_repeats_aside(table: Table, columns: Columns, rows: Rows, choices: Choices) -> None:
    assume, numbering = choices.assume, table.numbering
    if columns.count or "repeated-rows" in assume:
        return
    if not numbering:
        if "unique-rows" in assume:
            places = np.flatnonzero(rows.kept)
            whole_rows = map(tuple, table.rows_at(places))
            _keep_one(rows, _repeated(zip(places.tolist(), whole_rows, strict=True)), 0)
        return
    cases = _repeated(pair for pair in numbering.suspects(rows.kept) if not is_gap(pair[1]))
    if not cases:
        return
    judged = columns.all
    differing = next((case for case in cases if _differs(case, judged)), None)
    if "first-rows" in assume or ("unique-rows" in assume and not differing):
        _keep_one(rows, cases, 0)
    elif "last-rows" in assume:
        _keep_one(rows, cases, -1)
    else:
        _ask(table, columns, rows, cases, differing)


def _ask(
    table: Table, columns: Columns, rows: Rows, cases: list[Case], differing: Case | None
) -> None:
    numbering = table.numbering
    assert numbering
    total = int(rows.kept.sum())
    numbers = total - sum(len(case) - 1 for case in cases)
    if numbers < min(FEW_CASES, 0.4 * total):
        # So few different values number something else, such as a team or a model.
        return
    # One table for each model gives nearly every case the same number of rows, and one truth.
    is_stacked = max(Counter(map(len, cases)).values()) >= 0.9 * numbers
    is_stacked = is_stacked and not any(_differs(case, [columns.actual]) for case in cases)
    # A customer's number may repeat, so there only rows that are copies are worth a question.
    if not (numbering.is_sure or is_stacked or (not differing and _are_copies(table, cases[0]))):
        return
    first, second, *_ = (table.first_number + place for place in differing or cases[0])
    cause = (
        f"Some rows have the same {quoted(numbering.name)}, such as rows {first:,} and {second:,}"
    )
    if differing:
        cause += ", but differ in their labels or answers"
        answers = _parts(table, columns, cases) if is_stacked else []
        answers = answers or [
            Answer("The last row of each case", ("assume", "last-rows")),
            Answer("The first row of each case", ("assume", "first-rows")),
        ]
    else:
        answers = [Answer("One row for each case", ("assume", "unique-rows"))]
    cause += f". That makes {counted(numbers, 'case')} in {total:,} rows. Which should be judged?"
    rows.questions.append(ReportError(cause, *answers, _EVERY_ROW))


def _repeated(numbered: Iterable[tuple[int, Hashable]]) -> list[Case]:
    by_number: dict[Hashable, Case] = defaultdict(list)
    for place, number in numbered:
        by_number[number].append(place)
    return [case for case in by_number.values() if len(case) > 1]


def _differs(case: Case, columns: list[Cells]) -> bool:
    return any(len({cells.texts[cells.codes[at]] for at in case}) > 1 for cells in columns)


def _are_copies(table: Table, case: Case) -> bool:
    return len(set(map(tuple, table.rows_at(np.array(case))))) == 1


def _keep_one(rows: Rows, cases: list[Case], which: int) -> None:
    spare = np.zeros_like(rows.kept)
    spare[[place for case in cases for place in case if place != case[which]]] = True
    rows.leave_out(spare, "repeating a case")


def _parts(table: Table, columns: Columns, cases: list[Case]) -> list[Answer]:
    """An answer for each stacked table, if a column such as "Model" names them."""
    answered = {cells.name for cells in (columns.actual, *columns.models)}
    first, last = (zip(*table.rows_at(np.array(cases[at])), strict=True) for at in (0, -1))
    for name, parts, again in zip(table.columns, first, last, strict=True):
        is_a_list = len(set(parts)) == len(parts) <= _MOST_PARTS and set(parts) == set(again)
        if is_a_list and name not in answered:
            return [
                Answer(f"Those whose {quoted(name)} is {quoted(part)}", ("only", (name, part)))
                for part in parts
            ]
    return []
