"""The rows of a CSV or TSV file."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

import chardet

from lessons_lib.report import limits
from lessons_lib.report.errors import ReportError
from lessons_lib.views.wording import counted

# The comma comes last and loses a tie, because it also stands inside numbers and names.
_SEPARATORS = "\t;|,"
_OTHER_FORMATS = re.compile(r'\s*(<(!doctype|html|\?xml|table)|(\[\s*)?\{\s*"|%PDF)', re.IGNORECASE)
# What spreadsheets save. A few labels say too little to choose among every encoding there is.
_ENCODINGS = [
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "mac-roman"),
    *("cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1255", "cp1256"),
    *("cp850", "cp932", "cp949", "gb18030", "big5", "utf-32-le"),
]
_ROWS_SAMPLED = 200
_LONGEST_COINCIDENCE = 10
# Room for a title, a header and empty lines when line ends are counted in place of rows.
_SPARE_LINES = 1000


class Delimited:
    sheet = None
    sheets: tuple[str, ...] = ()

    def __init__(self, data: bytes) -> None:
        # Without quotation marks no cell spans lines, so the length is known without reading.
        if b'"' not in data:
            limits.check_rows(data.count(b"\n") - _SPARE_LINES)
        # All of it, since the first accent may come in the last row.
        found = chardet.detect(
            data,
            max_bytes=len(data),
            include_encodings=_ENCODINGS,
            prefer_superset=False,
            compat_names=False,
        )
        if found["encoding"] is None:
            raise ReportError(
                "The file is not a table: it is not text, or is full of control characters. "
                "Save the predictions as a CSV, TSV or Excel file."
            )
        # The default refuses a long ticket description.
        csv.field_size_limit(limits.MOST_BYTES)
        self._data, self._encoding = data, found["encoding"]
        self._stream = io.BytesIO(data)
        if _OTHER_FORMATS.match(data[:200].decode(self._encoding, "ignore")):
            raise ReportError(
                "The file is not a table of rows and columns: it looks like a web page, XML, JSON "
                "or PDF. Save the predictions as a CSV, TSV or Excel file."
            )
        samples = {separator: list(self._sample(separator)) for separator in _SEPARATORS}
        self.separator = max(samples, key=lambda separator: _regularity(samples[separator]))
        _, self._width = _regularity(samples[self.separator])
        self._known = {cell for row in samples[self.separator] for cell in enumerate(row)}

    def rows(self) -> Iterator[list[str]]:
        self._stream = io.BytesIO(self._data)
        # Strict, or one stray quotation mark would swallow the rows after it.
        reader = csv.reader(
            self._lines(self._stream), delimiter=self.separator, skipinitialspace=True, strict=True
        )
        done = spanned = 0
        try:
            for done, row in enumerate(reader, 1):
                if reader.line_num != done + spanned:
                    spanned = reader.line_num - done
                    self._check_no_row_is_swallowed(row, done)
                yield row
        except csv.Error:
            raise ReportError(
                f"Row {done + 1:,} has a quotation mark that is not closed where its cell ends. "
                "Mend that cell, or export the file again."
            ) from None

    def share_read(self, rows: int) -> float:
        return 1.0 if self._stream.closed else self._stream.tell() / len(self._data)

    def _lines(self, stream: io.BytesIO) -> Iterator[str]:
        return io.TextIOWrapper(stream, self._encoding, errors="replace", newline="")

    def _sample(self, separator: str) -> Iterator[list[str]]:
        lines = islice(self._lines(io.BytesIO(self._data)), 10 * _ROWS_SAMPLED)
        return islice(csv.reader(lines, delimiter=separator, skipinitialspace=True), _ROWS_SAMPLED)

    def _check_no_row_is_swallowed(self, row: list[str], number: int) -> None:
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


def _regularity(rows: list[list[str]]) -> tuple[int, int]:
    """How many of the rows have one width, and that width."""
    widths = Counter(len(row) for row in rows if len(row) > 1)
    return max(((count, width) for width, count in widths.items()), default=(0, 0))
