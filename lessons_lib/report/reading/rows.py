"""Line up the rows under the header, and note the kind of each. Judging decides what they mean."""

import re
from collections import Counter
from collections.abc import Collection, Iterator
from enum import IntEnum
from itertools import repeat
from operator import itemgetter

from lessons_lib.report.errors import ReportError
from lessons_lib.report.reading.source import Row, Source, cell_at
from lessons_lib.report.text import looks_like_a_number, quoted

# Words that may stand anywhere in the title of a total, and words that must start it.
_TOTAL_WORDS = ("total", "totaal", "summe", "ergebnis", "итог", "合计", "合計", "総計", "总计")
_SUMMARY_WORDS = ("sum", "somme", "gesamt", "average", "avg", "mean", "median", "max", "min")
_TITLE = re.compile(rf".*({'|'.join(_TOTAL_WORDS)})|({'|'.join(_SUMMARY_WORDS)})(imum)?\b")
_LONGEST_TITLE = 60
# How a row starts that may be a summary, empty or a drawn line.
_ODD_START = re.compile(rf"\n(?:{'|'.join(_SUMMARY_WORDS)}|\n|--|==|:-)")
_RULE = re.compile(r"[-=+:|\s]*")


class Kind(IntEnum):
    ORDINARY = 0
    # Fewer cells than the header has.
    SHORT = 1
    # A word such as "Total", and then numbers alone.
    LIKE_A_TOTAL = 2
    EMPTY_CELLS = 3
    EMPTY_LINE = 4
    HEADER = 5
    RULE = 6


def is_rule(row: Row) -> bool:
    """A line drawn under a header, as Markdown and SQL shells print."""
    return all(map(_RULE.fullmatch, row)) and any(
        mark in cell for cell in row for mark in ("---", "===", ":-")
    )


def is_a_title(text: str) -> bool:
    """Whether the text could be the title of a row of totals, such as "Grand total"."""
    return len(text) <= _LONGEST_TITLE and bool(_TITLE.match(text.lower()))


class Rows:
    """One pass over the rows below the header, which must all hold the `needed` columns."""

    def __init__(
        self, source: Source, top: list[Row], header: Row, head: list[Row], needed: Collection[int]
    ) -> None:
        """`top` is the rows down to the header, and `head` the first of those below it."""
        self._source, self._start, self._header, self._needed = source, len(top), header, needed
        # A printed report repeats its titles on each page, with another page number.
        titles = [row for row in top[:-1] if any(map(str.isalpha, "".join(row)))]
        self._titles = set(map(_outline, titles))
        self._width = len(header)
        # The names that mark a repeated header. Leave out any that is also a value in its column.
        self._names = {
            name
            for at, name in enumerate(map(_tidy, header))
            if name
            and 2 * sum(_tidy(cell_at(row, at)) == name for row in head[:20]) <= len(head[:20])
        }
        self._signs = self._names | {_tidy(next(filter(str.strip, row))) for row in titles}
        # After a later header in another order: where each column now stands.
        self._order: list[int | None] | None = None
        # An empty cell too many is a stray separator, unless the last column is ever empty:
        # then it may be that cell, pushed out by a separator inside an earlier one.
        self._most_cells = float("inf")
        if any(row[self._width - 1 : self._width] == [""] for row in head):
            self._most_cells = max(self._width, Counter(map(len, head)).most_common(1)[0][0])

    def __iter__(self) -> Iterator[tuple[list[Row], bytes]]:
        """Batches of rows as wide as the header, with each row's `Kind`."""
        number = self._start + self._source.first_number
        for batch in self._source.batches(self._start):
            if self._is_ordinary(batch):
                yield batch, bytes(len(batch))
            else:
                rows, kinds = zip(*map(self._lined_up, batch, range(number, 2**31)), strict=True)
                yield list(rows), bytes(kinds)
            number += len(batch)

    def _is_ordinary(self, batch: list[Row]) -> bool:
        """A quick look that leaves all the looping to C, so that few rows are walked in Python."""
        if self._order or set(map(len, batch)) != {self._width}:
            return False
        firsts = map(next, map(filter, repeat(None), batch), repeat(""))
        lines = "\n".join(["", *map(str.strip, firsts), ""]).lower()
        lasts = "\n".join(map(str.strip, map(itemgetter(-1), batch))).lower()
        if _ODD_START.search(lines) or any(map(lines.__contains__, _TOTAL_WORDS)):
            return False
        return self._signs.isdisjoint((lines + lasts).split("\n"))

    def _lined_up(self, row: Row, number: int) -> tuple[Row, Kind]:
        filled, nothing = list(filter(None, map(str.strip, row))), [""] * self._width
        if not filled:
            return nothing, Kind.EMPTY_CELLS if len(row) > 1 else Kind.EMPTY_LINE
        if filled[0][0] in "-=+:" and is_rule(row):
            return nothing, Kind.RULE
        if len(self._names.intersection(map(_tidy, filled))) > max(1, len(self._names) / 2):
            self._follow(row, number)
            return nothing, Kind.HEADER
        if self._titles and _outline(row) in self._titles:
            return nothing, Kind.HEADER
        width = self._later_width if self._order else self._width
        if "".join(row[width:]).strip() or (not self._order and len(row) > self._most_cells):
            raise ReportError(
                f"Row {number:,} has {len(row):,} cells but the header has {width:,}, so its "
                f"values may be in the wrong columns. A cell that holds {self._source.separator!r} "
                "needs quotation marks around it."
            )
        kind = Kind.SHORT if len(row) < width else Kind.ORDINARY
        title, *others = filled
        if is_a_title(title) and all(map(looks_like_a_number, others)):
            kind = Kind.LIKE_A_TOTAL
        if self._order:
            return ["" if at is None else cell_at(row, at) for at in self._order], kind
        return (row + nothing)[: self._width], kind

    def _follow(self, header: Row, number: int) -> None:
        """Where exports were joined, the rows below a later header are read by its names."""
        first, later = list(map(_tidy, self._header)), list(map(_tidy, header))
        places = {name: at for at, name in enumerate(later) if name}
        moved = any(name in places and cell_at(later, at) != name for at, name in enumerate(first))
        self._order, self._later_width = None, len(header)
        if moved or len(header) > self._width:
            self._order = [places.get(name) for name in first]
        for at in self._needed:
            if first[at] not in places and (first[at] or self._order):
                raise ReportError(
                    f"Row {number:,} is a second header, and it has no column "
                    f"{quoted(self._header[at])}. Give the joined parts the same column names."
                )


def _outline(row: Row) -> str:
    return re.sub(r"\d+", "0", "\t".join(row).rstrip())


def _tidy(name: str) -> str:
    # After a byte-order mark, a cell keeps its quotation marks.
    return name.strip().strip('\ufeff"').lower()
