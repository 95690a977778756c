"""The rows of a CSV or TSV file, or of a table drawn with bars."""

import csv
import io
from collections import Counter
from collections.abc import Iterator
from itertools import chain, dropwhile, islice, repeat

from lessons_lib.report.errors import ReportError
from lessons_lib.report.reading import limits
from lessons_lib.report.reading.decoding import Text
from lessons_lib.report.reading.source import Row, Source
from lessons_lib.views.wording import counted

# The comma comes last and loses a tie, because it also stands inside numbers and names.
_SEPARATORS = "\t;|,"
# Programs that write these often do no quoting, so a quotation mark may be ordinary text.
_OFTEN_UNQUOTED = "\t|"
_ROWS_SAMPLED = 200
_LONGEST_COINCIDENCE = 10
# Room for a title, a header and empty lines when line ends are counted in place of rows.
_SPARE_LINES = 1000


class Delimited(Source):
    def __init__(self, text: Text, separator: str | None = None) -> None:
        self._text, self.guessed_encoding = text, text.guess
        self._is_quoted = b'"' in text.data
        # Without quotation marks no cell spans lines, so the length is known without reading.
        if not self._is_quoted:
            limits.check_rows(text.data.count(b"\n") - _SPARE_LINES)
        # The default refuses a long ticket description.
        csv.field_size_limit(limits.MOST_BYTES)
        # csv.Sniffer gives up on any file with a title above its header.
        samples = {mark: self._sample(mark) for mark in separator or _SEPARATORS}
        self.separator = max(samples, key=lambda mark: _regularity(samples[mark]))
        _, self._width = _regularity(samples[self.separator])
        self._known = {cell for row in samples[self.separator] for cell in enumerate(row)}
        if self._is_quoted and self.separator in _OFTEN_UNQUOTED:
            self._is_quoted = self._marks_are_quoting()

    def rows(self) -> Iterator[Row]:
        return self._quoted_rows() if self._is_quoted else self._plain_rows(self.separator)

    def ever_quotes(self, text: str) -> bool:
        return f'"{text}"'.encode() in self._text.data

    def _pieces(self) -> Iterator[str]:
        for piece, share_read in self._text.pieces():
            self.share_read = share_read
            yield piece

    def _lines(self) -> Iterator[str]:
        return chain.from_iterable(map(io.StringIO, self._pieces()))

    def _plain_rows(self, separator: str) -> Iterator[Row]:
        """Over twice as fast as the csv module."""

        def lines(piece: str) -> list[str]:
            # Only a piece's last line can be long enough to matter.
            limits.check_columns(piece.count(separator, piece.rfind("\n", 0, -1) + 1))
            return piece.removesuffix("\n").split("\n")

        return map(str.split, chain.from_iterable(map(lines, self._pieces())), repeat(separator))

    def _quoted_rows(self) -> Iterator[Row]:
        # Strict, or one stray quotation mark would swallow the rows after it.
        reader = csv.reader(
            self._lines(), delimiter=self.separator, skipinitialspace=True, strict=True
        )
        done = spanned = 0
        try:
            for done, row in enumerate(reader, 1):
                if len(row) > limits.MOST_COLUMNS:
                    limits.check_columns(len(row))
                if reader.line_num != done + spanned:
                    spanned = reader.line_num - done
                    self._check_no_row_is_swallowed(row, done)
                yield row
        except csv.Error:
            raise ReportError(
                f"Row {done + 1:,} has a quotation mark that is not closed where its cell ends. "
                "Mend that cell, or export the file again."
            ) from None

    def _sample(self, separator: str) -> list[Row]:
        lines = (line[: limits.LONGEST_CELL] for line in islice(self._lines(), 10 * _ROWS_SAMPLED))
        reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
        return list(islice(reader, _ROWS_SAMPLED))

    def _marks_are_quoting(self) -> bool:
        """False if every line is already a whole row, and quoting would join or break rows."""
        widths = (len(row) for row in self._plain_rows(self.separator) if row != [""])
        if set(dropwhile(self._width.__ne__, widths)) != {self._width}:
            return True
        try:
            return sum(1 for _ in self._quoted_rows()) == sum(1 for _ in self._lines())
        except ReportError:
            return False

    def _check_no_row_is_swallowed(self, row: Row, number: int) -> None:
        """Two stray quotation marks make one cell of the rows between them.

        Unlike a paragraph, those lines are as wide as the table and hold its values.
        """
        lines = [line for line in self.separator.join(row).splitlines() if line]
        if len(lines) < 2 or any(line.count(self.separator) != self._width - 1 for line in lines):
            return
        at = next(at for at, cell in enumerate(row) if len(f"{cell}.".splitlines()) > 1)
        inner = (self.separator * at + row[at]).splitlines()
        inside = {cell for line in inner for cell in enumerate(line.split(self.separator))}
        if len(lines) > _LONGEST_COINCIDENCE or any(
            text and column != at for column, text in inside & self._known
        ):
            raise ReportError(
                f"Row {number:,} has a quotation mark that is not closed until "
                f"{counted(len(lines) - 1, 'row')} later, which would hide what lies between. "
                "Remove that mark, or export the file again."
            )


def _regularity(rows: list[Row]) -> tuple[int, int]:
    """How many of the rows have one width, and that width."""
    widths = Counter(len(row) for row in rows if len(row) > 1)
    return max(((count, width) for width, count in widths.items()), default=(0, 0))
