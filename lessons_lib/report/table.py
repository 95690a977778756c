"""A user's file as named columns. Nothing here writes to it."""

import os
from array import array
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Collection, Iterator
from dataclasses import replace
from functools import cached_property
from itertools import count, islice
from operator import itemgetter
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from lessons_lib.report import limits
from lessons_lib.report.cells import Cells, cell_at
from lessons_lib.report.errors import ReportError, suggestion
from lessons_lib.report.footers import Footers, could_be_footer
from lessons_lib.report.header import Repeats, find_header
from lessons_lib.report.labels import check_spellings, read_labels
from lessons_lib.report.origin import Origin
from lessons_lib.report.text import cell_text, key, listed, plain, quoted

if TYPE_CHECKING:
    from lessons_lib.report.delimited import Delimited
    from lessons_lib.report.workbook import Workbook

Progress = Callable[[float], object]
File = str | os.PathLike[str] | bytes | memoryview

_WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_HEAD_ROWS = 200
# Small, since 500 rows at a time take half as long again on a wide file.
_BATCH_ROWS = 100
_BATCHES_PER_PROGRESS = 500


def read_table(
    file: File,
    *,
    name: str | None = None,
    sheet: str | None = None,
    progress: Progress | None = None,
    columns: Collection[str] = (),
) -> "Table":
    """Open a path, or the bytes of an upload with its `name`. The content decides the format.

    `progress` is called with the share read, from 0 to 1, whenever columns are being read.
    The names of some `columns`, if they are known, tell the header from a title.
    """
    if isinstance(file, bytes | memoryview):
        path, data = None, bytes(file)
    else:
        path = Path(os.path.expanduser(file))
        data = _read_bytes(path)
    limits.check_bytes(len(data))
    source: Delimited | Workbook
    if data.startswith(_WORKBOOK_STARTS):
        from lessons_lib.report import workbook

        source = workbook.Workbook(data, sheet)
    elif sheet is not None:
        raise ReportError("The file is not a workbook, so it has no sheets to choose from.")
    elif not data:
        raise ReportError("The file is empty. Export it again.")
    else:
        from lessons_lib.report import delimited

        source = delimited.Delimited(data)
    name = plain(name or (path.name if path else "your file"))
    return Table(source, name, path, progress, columns)


def _read_bytes(path: Path) -> bytes:
    try:
        limits.check_bytes(path.stat().st_size)
        with path.open("rb") as stream:
            # A pipe reports no size.
            return stream.read(limits.MOST_BYTES + 1)
    except OSError as error:
        raise ReportError(f"Cannot read “{path}”: {error.strerror}.") from None


class Table:
    """Build one with `read_table`. A column is read when first asked for, and then kept."""

    def __init__(
        self,
        source: "Delimited | Workbook",
        name: str,
        path: Path | None,
        progress: Progress | None,
        columns: Collection[str],
    ) -> None:
        self.name = name
        self.sheet, self.sheets, self.separator = source.sheet, source.sheets, source.separator
        self._source, self._progress = source, progress
        head = list(islice(source.rows(), _HEAD_ROWS))
        self._start = find_header(head, columns) + 1
        self._header = head[self._start - 1]
        self._head = [row for row in head[self._start :] if "".join(row).strip()]
        self._repeats = Repeats(self._header, self._head)
        self._names = [cell_text(name) or f"Column {at}" for at, name in enumerate(self._header, 1)]
        self._shown = [
            at
            for at, name in enumerate(self._header)
            if name.strip() or any(cell_at(row, at) for row in self._head)
        ]
        self._read: dict[int, Cells] = {}
        titles = sum(any(row) for row in head[: self._start - 1])
        self.origin = Origin(name, path and path.absolute(), self.sheet, self.sheets, titles)
        if not any(map(any, islice(source.rows(), self._start, None))):
            raise ReportError("The file has a header but no rows below it. Export it again.")

    @property
    def columns(self) -> list[str]:
        return [self._names[at] for at in self._shown]

    def first_rows(self, rows: int = 5) -> list[list[str]]:
        """Text to show under `columns`."""
        return [[cell_text(cell_at(row, at)) for at in self._shown] for row in self._head[:rows]]

    def labels(self, column: str) -> dict[str, int]:
        """The labels in a column and the rows that have each, commonest first."""
        labels = read_labels(*self.read([column]))
        return labels.counts(labels.codes[0])

    def read(self, labels: list[str], numbers: list[str] | None = None) -> list[Cells]:
        """These columns, in one pass that stops as soon as a column of labels has too many."""
        places = [self._place(name) for name in labels + (numbers or [])]
        if unread := set(places) - set(self._read):
            self._scan(unread, unread & set(places[: len(labels)]))
        return [self._read[place] for place in places]

    def row_of(self, column: str, text: str) -> int:
        """Where a text first stands, numbered as a spreadsheet would."""
        at = self._place(column)
        rows = islice(enumerate(self._source.rows(), 1), self._start, None)
        return next(number for number, row in rows if row[at : at + 1] == [text])

    def _place(self, column: str) -> int:
        places = [at for at in self._shown if key(self._names[at]) == key(column)]
        places = [at for at in places if self._names[at] == column] or places
        if len(places) > 1:
            raise ReportError(
                f"{len(places)} columns are named {quoted(column)} (columns "
                f"{listed(str(at + 1) for at in places)}). Rename all but the one you mean."
            )
        if not places:
            others = list(map(quoted, self.origin.other_sheets))
            raise ReportError(
                f"There is no column {quoted(column)}.{suggestion(column, self.columns)} "
                f"The columns are: {listed(map(quoted, self.columns))}."
                + f" Row {self._start} was taken for the header." * (self._start > 1)
                + f" They are from the sheet “{self.sheet}”; you can also choose {listed(others)}."
                * bool(others)
            )
        return places[0]

    def _scan(self, places: set[int], of_labels: set[int]) -> None:
        texts: dict[int, dict[str, int]] = {at: defaultdict(count().__next__) for at in places}
        codes = {at: array("i") for at in places}
        odd: Counter[str] = Counter()
        head: list[list[str]] = []
        tail: deque[list[str]] = deque(maxlen=_HEAD_ROWS)
        for batch in self._batches(odd):
            (head if len(head) < _HEAD_ROWS else tail).extend(batch)
            for at in places:
                codes[at].extend(map(texts[at].__getitem__, map(itemgetter(at), batch)))
                if at in of_labels:
                    check_spellings(self._names[at], len(texts[at]))
        self.origin = replace(self.origin, odd_rows=odd)
        footers = Footers(head + list(tail))
        for at in places:
            cells = Cells(self._names[at], list(texts[at]), np.asarray(codes[at]))
            self._read[at] = footers.emptied(cells)

    def _batches(self, odd: Counter[str]) -> Iterator[list[list[str]]]:
        """Rows as wide as the header. Only a batch that holds an odd row is walked in Python."""
        rows = islice(self._source.rows(), self._start, None)
        width, done, kept = len(self._header), 0, 0
        while batch := list(islice(rows, _BATCH_ROWS)):
            first, done = self._start + done + 1, done + len(batch)
            if (
                set(map(len, batch)) != {width}
                or not all(map(any, batch))
                or self._repeats.may_be_in(batch)
            ):
                batch = list(self._tidied(batch, first, odd))
            kept += len(batch)
            limits.check_rows(kept)
            yield batch
            if self._progress and done % (_BATCH_ROWS * _BATCHES_PER_PROGRESS) == 0:
                self._progress(self._source.share_read(done))
        if self._progress:
            self._progress(1.0)

    @cached_property
    def _most_cells(self) -> float:
        width = len(self._header)
        usual = Counter(map(len, self._head)).most_common(1)
        # An empty cell too many is a stray separator, unless the last column is ever empty:
        # then it may be that cell, pushed out by a separator inside an earlier one.
        may_be_pushed = any(row[width - 1 : width] == [""] for row in self._head)
        return max(width, usual[0][0]) if may_be_pushed else float("inf")

    def _tidied(self, batch: list[list[str]], first: int, odd: Counter[str]) -> Iterator[list[str]]:
        width = len(self._header)
        for number, row in enumerate(batch, first):
            if not "".join(row).strip():
                odd["empty"] += 1
            elif self._repeats.is_one(row):
                odd["header"] += 1
            elif len(row) > self._most_cells or "".join(row[width:]).strip():
                raise ReportError(
                    f"Row {number:,} has {len(row):,} cells but the header has {width:,}, so its "
                    f"values may be in the wrong columns. A cell that holds {self.separator!r} "
                    "needs quotation marks around it."
                )
            else:
                odd["short"] += len(row) < width and not could_be_footer(row)
                yield row + [""] * (width - len(row))
