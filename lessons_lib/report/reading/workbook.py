"""The rows of one sheet of an Excel or OpenDocument workbook."""

import io
import zipfile
import zlib
from collections.abc import Collection, Iterator
from contextlib import suppress
from functools import cached_property
from itertools import chain, islice
from xml.etree.ElementTree import ParseError

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from lessons_lib.metrics.columns.spelling import name_key, visible
from lessons_lib.report.errors import ReportError
from lessons_lib.report.reading import limits
from lessons_lib.report.reading.extent import Extent, excel_extents, open_document_extents
from lessons_lib.report.reading.source import Row, Source
from lessons_lib.report.text import listed, quoted, suggestion

_DAMAGE = (CalamineError, zipfile.BadZipFile, zlib.error, ParseError)
# What a missing part, an odd number, a password or an unknown compression raises.
_ODD_CONTENTS = (LookupError, ValueError, RuntimeError, EOFError)
_HEADER_ROWS = 20


class Workbook(Source):
    def __init__(self, data: bytes, sheet: str | None) -> None:
        """Without `sheet`, take the longest visible one: the others are usually notes."""
        try:
            self._load(data, sheet)
        except ReportError:
            raise
        except (*_DAMAGE, *_ODD_CONTENTS):
            raise ReportError(
                "The file cannot be opened as a workbook (.xlsx, .xlsb, .xls or .ods). If it is a "
                "zip archive, unpack it. If it has a password or is damaged, save its table "
                "again as CSV."
            ) from None

    def rows(self) -> Iterator[Row]:
        done, height = 0, self._cells.total_height + 1
        try:
            for done, row in enumerate(self._cells.iter_rows() if self._cells.height else (), 1):
                self.share_read = done / height
                yield list(map(str, map(_whole, row)))
        except (OverflowError, ValueError):
            raise ReportError(
                f"Row {done + 1:,} has a number that is formatted as a date or a duration but is "
                "too large to be one. Format that column as numbers, or save the sheet as CSV."
            ) from None

    def rival_sheets(self, columns: Collection[str]) -> list[str]:
        wanted = set(map(name_key, columns))
        return list(dict.fromkeys(name for name, row in self._other_heads if wanted <= row))

    @cached_property
    def _other_heads(self) -> list[tuple[str, set[str]]]:
        """The first rows of each other sheet that can be read."""
        heads = []
        for name, extent in self._others.items():
            with suppress(OverflowError, *_DAMAGE, *_ODD_CONTENTS):
                _check(extent)
                cells = self._book.get_sheet_by_name(name, load_merged_cells=False)
                for row in islice(cells.iter_rows() if cells.height else (), _HEADER_ROWS):
                    texts = (str(_whole(cell))[: limits.LONGEST_CELL] for cell in row)
                    heads.append((visible(name), set(map(name_key, texts))))
        return heads

    def _load(self, data: bytes, sheet: str | None) -> None:
        archive = zipfile.ZipFile(io.BytesIO(data)) if data.startswith(b"PK") else None
        extents: dict[str, Extent] = {}
        if archive:
            limits.check_bytes(sum(part.file_size for part in archive.infolist()))
            if "content.xml" in archive.namelist():
                extents = open_document_extents(archive)
                # Opening such a workbook loads all of its sheets.
                for extent in extents.values():
                    _check(extent)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        wanted = self._candidates(book, sheet)
        if not archive:
            # An .xls sheet is small by its format, and is loaded already.
            for name in wanted:
                cells = book.get_sheet_by_name(name, load_merged_cells=False)
                extents[name] = Extent(cells.height, cells.width)
        elif not extents:
            extents = excel_extents(archive, wanted)
        name = max(wanted, key=lambda name: (extents[name].columns > 1, extents[name].rows))
        _check(extents[name])
        self._cells = book.get_sheet_by_name(name, load_merged_cells=False)
        self.sheet, self._book = visible(name), book
        self._others = {other: extents[other] for other in wanted if other != name}
        self.hidden_rows = list(chain.from_iterable(extents[name].hidden_rows))

    def _candidates(self, book: CalamineWorkbook, sheet: str | None) -> list[str]:
        names = [
            found.name
            for found in book.sheets_metadata
            if found.typ == SheetTypeEnum.WorkSheet and found.visible == SheetVisibleEnum.Visible
        ]
        self.sheets = tuple(map(visible, names))
        wanted = [name for name in names if sheet is None or name_key(name) == name_key(sheet)]
        if not wanted:
            raise ReportError(
                f"There is no sheet {quoted(sheet or '')}.{suggestion(sheet or '', names)} "
                f"The visible sheets are: {listed(map(quoted, names))}."
            )
        return [name for name in wanted if name == sheet] or wanted


def _check(extent: Extent) -> None:
    limits.check_area(extent.rows, extent.columns)
    limits.check_bytes(extent.characters)


def _whole(cell: object) -> object:
    """A workbook stores the label 1 as 1.0."""
    return int(cell) if isinstance(cell, float) and cell.is_integer() else cell
