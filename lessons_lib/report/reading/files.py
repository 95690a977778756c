"""Open a path, an upload or a DataFrame. The content decides the format."""

import os
import re
from collections.abc import Collection
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from lessons_lib.metrics.columns.spelling import visible
from lessons_lib.report.errors import ReportError
from lessons_lib.report.reading import limits
from lessons_lib.report.reading.decoding import Text
from lessons_lib.report.reading.delimited import Delimited
from lessons_lib.report.reading.records import Records, is_json
from lessons_lib.report.reading.source import Source
from lessons_lib.report.reading.table import Progress, Table

if TYPE_CHECKING:
    from pandas import DataFrame

File: TypeAlias = "str | os.PathLike[str] | bytes | bytearray | memoryview | DataFrame"

_WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_DOCUMENT = re.compile(r"[\s\ufeff]*(<(!doctype|html|\?xml|table)|%PDF)", re.IGNORECASE)


def read_table(
    file: File,
    *,
    name: str | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
    progress: Progress | None = None,
    columns: Collection[str] = (),
) -> Table:
    """Open a path, a DataFrame, or the bytes of an upload with its `name`.

    `progress` is called with the share read, from 0 to 1, whenever columns are being read.
    The names of some `columns`, if they are known, tell the header from a title.
    """
    path = None
    if isinstance(file, str | os.PathLike):
        path = Path(os.path.expanduser(file))
        source, name = _source(_read_bytes(path), sheet, encoding), name or path.name
    elif isinstance(file, bytes | bytearray | memoryview):
        source = _source(bytes(file), sheet, encoding)
    else:
        source, name = _frame_source(file), name or "DataFrame"
    return Table(source, visible(name or "your file"), path and path.absolute(), progress, columns)


def _source(data: bytes, sheet: str | None, encoding: str | None) -> Source:
    limits.check_bytes(len(data))
    if data.startswith(_WORKBOOK_STARTS):
        # Imported on use, so that text files need no compiled reader.
        from lessons_lib.report.reading.workbook import Workbook

        return Workbook(data, sheet)
    if sheet is not None:
        raise ReportError("The file is not a workbook, so it has no sheets to choose from.")
    if not data:
        raise ReportError("The file is empty. Export it again.")
    text = Text(data, encoding)
    start = text.start()
    if _DOCUMENT.match(start):
        raise ReportError(
            "The file is not a table of rows and columns: it looks like a web page, XML or PDF. "
            "Save the predictions as a CSV, TSV or Excel file."
        )
    return Records(text) if is_json(start) else Delimited(text)


def _frame_source(frame: "DataFrame") -> Source:
    """As CSV text, so that a DataFrame is read by the very same rules as a file."""
    if not hasattr(frame, "to_csv"):
        raise ReportError(
            f"Give a path, a file's bytes or a pandas DataFrame, not a {type(frame).__name__}."
        )
    limits.check_rows(len(frame))
    # The index tells which row a mistake is in, unless a column of its name already does.
    index = not set(frame.index.names) & set(frame.columns)
    names = [name or "index" for name in frame.index.names]
    data = frame.to_csv(index=index, index_label=names).encode(errors="replace")
    source = Delimited(Text(data, "utf-8"), ",")
    source.starts_with_header = True
    return source


def _read_bytes(path: Path) -> bytes:
    try:
        limits.check_bytes(size := path.stat().st_size)
        with path.open("rb") as stream:
            # A pipe reports no size.
            return stream.read(size or limits.MOST_BYTES + 1)
    except OSError as error:
        raise ReportError(f"Cannot read “{path}”: {error.strerror}.") from None
