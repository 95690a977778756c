"""Notice a summary, in which one row stands for many cases."""

import math
import re
from itertools import accumulate, pairwise

from lessons_lib.metrics.columns.spelling import name_key
from lessons_lib.report.errors import Answer, ReportError
from lessons_lib.report.judging.columns import Columns
from lessons_lib.report.judging.ledger import Rows
from lessons_lib.report.reading.table import HEAD_ROWS, Table
from lessons_lib.report.text import listed, looks_like_a_number, quoted

_COUNT = r"(n|count|cnt|cases|freq|frequency|anzahl|aantal|effectif|cantidad)"
_NAMED_COUNT = re.compile(rf"{_COUNT}|count ?\(.*\)|(count of|number of cases|anzahl von)\b.*")
_MAY_BE_A_COUNT = re.compile(rf".*\b({_COUNT}|total|size|volume|weight|num|number of|tickets)\b.*")
_SAMPLE_WEIGHT = re.compile(r"(sampl(e|ing)|survey|case|design|row|ip) ?(weight|wt)s?")
_ONE_EACH = Answer("No, each row is one case", ("assume", "one-case-per-row"))
# A sample has one weight for each pile, where a parcel's weight may be anything.
_MOST_PILES = 4


def ask_about_weights(table: Table, rows: Rows) -> None:
    """Read as counts, weights would give intervals that are far too narrow."""
    head = table.first_rows(HEAD_ROWS)
    for name, values in zip(table.columns, zip(*head, strict=True), strict=False):
        weights, key = set(values) - {""}, name_key(name)
        if _SAMPLE_WEIGHT.fullmatch(key):
            may_differ = len(weights) > 1 or len(head) == HEAD_ROWS
        else:
            # In a summary, whose rows are few, such a column is a count.
            may_differ = key == "weight" and 1 < len(weights) <= min(_MOST_PILES, len(head) / 5)
        if may_differ and all(map(looks_like_a_number, weights)):
            rows.questions.append(
                ReportError(
                    f"The column {quoted(name)} may hold the weights of a sample, which the "
                    "report cannot use. If so, export every case, and leave the actual label "
                    "empty where nobody checked. Does it hold such weights?",
                    _ONE_EACH,
                )
            )


def ask_about_counts(table: Table, columns: Columns, rows: Rows) -> None:
    head = [row for row in table.first_rows(HEAD_ROWS) if "total" not in " ".join(row).lower()]
    by_column = list(zip(*head, strict=True))
    in_use = {cells.name for cells in columns.all}
    # A pivot table writes a label once, above a run of empty cells.
    filled = [tuple(accumulate(column, _own_or_above)) for column in by_column]
    numbers, is_suspect = [], False
    for at, (name, values) in enumerate(zip(table.columns, by_column, strict=False)):
        are_whole = all(re.fullmatch(r"\d+([,. ']\d{3})*(\.0+)?|", value) for value in values)
        if name in in_use or not are_whole or set(values) <= {"", "0", "1"}:
            continue
        if len(values) > 2 and _is_numbering(values):
            continue
        numbers.append(name)
        is_suspect |= bool(_NAMED_COUNT.fullmatch(name_key(name))) or any(
            _is_summary(name, values, each[:at] + each[at + 1 :]) for each in (by_column, filled)
        )
    if is_suspect:
        # Beside a count may stand a share or a sum, and only the user can tell which is which.
        which = "The column" if len(numbers) == 1 else "One of the columns"
        rows.questions.append(
            ReportError(
                f"{which} {listed(map(quoted, numbers))} may say how many cases each row stands "
                "for. Does it?",
                *(Answer(f"Yes, count each row by {quoted(n)}", ("count", n)) for n in numbers),
                _ONE_EACH,
            )
        )


def _own_or_above(above: str, cell: str) -> str:
    return cell or above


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
