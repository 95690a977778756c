"""Tell the row of column names from the titles above it."""

import re
from collections.abc import Collection
from itertools import starmap, zip_longest
from operator import eq, itemgetter

from lessons_lib.report.cells import cell_at
from lessons_lib.report.errors import ReportError
from lessons_lib.report.text import key, looks_like_a_number

_USUAL_NAME = re.compile(r"(\w+ )?(actual|predict|label|score)\w*( \w+)?")


def find_header(rows: list[list[str]], names: Collection[str] = ()) -> int:
    """The position of the header among the first rows of a file. It should hold `names`."""
    wanted = set(map(key, names)) - {""}

    def holds_the_names(place: int) -> bool:
        keys = set(map(key, rows[place]))
        if wanted:
            return wanted <= keys
        usual = [name for name in keys if _USUAL_NAME.fullmatch(name)]
        return len(usual) > 1 and _could_be_names(rows, place)

    likeliest = _by_shape(rows)
    return next(filter(holds_the_names, [likeliest, *range(len(rows))]), likeliest)


class Repeats:
    """Finds the header again where two exports were joined, however it is spelled there."""

    def __init__(self, header: list[str], first_rows: list[list[str]]) -> None:
        self._names = [key(name) for name in header if name]

        def echoes(at: int) -> int:
            return sum(cell_at(row, at).lower() == header[at].lower() for row in first_rows)

        # One cell rules out nearly every row. Not the first, which may carry a byte-order mark.
        named = [at for at, name in enumerate(header) if name.strip()]
        self._at = min(named[1:] or named, key=echoes)
        self._name = header[self._at].lower()

    def may_be_in(self, full_rows: list[list[str]]) -> bool:
        return self._name in map(str.lower, map(itemgetter(self._at), full_rows))

    def is_one(self, row: list[str]) -> bool:
        if len(row) <= self._at or not self.may_be_in([row]):
            return False
        # After a byte-order mark, a cell keeps its quotation marks.
        found = (key(cell).strip('"') for cell in row if cell)
        return all(starmap(eq, zip_longest(found, self._names)))


def _by_shape(rows: list[list[str]]) -> int:
    filled = [sum(bool(cell.strip()) for cell in row) for row in rows]
    if not any(filled):
        raise ReportError("The file is empty. Export it again.")
    wide = [place for place, cells in enumerate(filled) if cells > max(1, max(filled) / 2)]
    if not wide:
        raise ReportError(
            "The file is not a table: no row has two or more cells. It needs a column of actual "
            "labels and one of predictions, divided by commas, semicolons or tabs."
        )
    header = wide[0]
    # A line such as "Exported by, Ana" can be nearly as wide as the table below it.
    for place in wide[1:]:
        if not _could_be_names(rows, place):
            break
        after_gap = not filled[place - 1]
        if filled[place] + after_gap > filled[header]:
            header = place
    return header


def _could_be_names(rows: list[list[str]], place: int) -> bool:
    """Names are not numbers, and do not come again lower in their column."""
    names = rows[place]
    below = [row for row in rows[place + 1 :] if row != names]
    return bool(below) and not any(
        looks_like_a_number(name) or any(row[at : at + 1] == [name] for row in below)
        for at, name in enumerate(names)
        if name.strip()
    )
