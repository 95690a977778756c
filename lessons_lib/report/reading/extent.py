"""What a sheet's file tells and python-calamine does not: its size, and the rows that it hides.

The size must be known first, because one stray cell far from the table can fill the memory.
"""

import io
import posixpath
import re
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import IO
from xml.etree.ElementTree import Element, iterparse, parse

from lessons_lib.report.reading import limits

_ROW = re.compile(rb"<(?:\w+:)?row\b([^<>]*)>")
_CELL = re.compile(rb"<(?:\w+:)?c\b")
# Cells stand in order, so the last one that is not an empty element tells how far a row reaches.
_LAST_VALUE = re.compile(rb"(?s:.*)<(?:\w+:)?c\b([^<>]*)(?<!/)>")
_SHARED_TEXT = re.compile(rb"""t=["']s["'][^<>]*>\s*<(?:\w+:)?v>(\d{1,9})<""")
_PLACE = re.compile(rb"""\sr\s*=\s*["']([A-Za-z]{0,7})(\d{1,10})""")
_HIDDEN = re.compile(rb"""\shidden\s*=\s*["'](1|true)""")
_ROW_END = re.compile(rb"(?s:.*)</(?:\w+:)?row>")
_CHUNK = 1 << 20

# The types of record in an .xlsb file, from Microsoft's [MS-XLSB] specification.
_ROW_RECORD, _SHARED_CELL_RECORD, _SHARED_TEXT_RECORD, _SHEET_RECORD = 0, 7, 19, 156
_VALUE_RECORDS, _END_OF_ROWS_RECORD = range(2, 12), 146
_HIDDEN_FLAG = 0x10


@dataclass
class Extent:
    """The last row and column that hold a value, and the characters in all the cells."""

    rows: int = 0
    columns: int = 0
    characters: int = 0
    hidden_rows: list[range] = field(default_factory=list)

    @property
    def is_past_the_limit(self) -> bool:
        return self.rows * self.columns > limits.MOST_SHEET_CELLS


def excel_extents(archive: zipfile.ZipFile, sheets: list[str]) -> dict[str, Extent]:
    """Measuring stops as soon as a sheet is past the limit."""
    book = _BinaryBook(archive) if "xl/workbook.bin" in archive.namelist() else _XmlBook(archive)
    paths = book.paths()
    return {sheet: book.extent(paths[sheet]) for sheet in sheets}


class _Book:
    def __init__(self, archive: zipfile.ZipFile) -> None:
        self._archive = archive
        self._parts = {name.lower().replace("\\", "/"): name for name in archive.namelist()}

    def _open(self, path: str) -> IO[bytes]:
        return self._archive.open(self._parts[path])

    def _root(self, path: str) -> Element:
        with self._open(path) as part:
            return parse(part).getroot()

    def _links(self, path: str) -> dict[str, str]:
        """The path of each part that the workbook refers to by an id."""
        return {
            link.get("Id", ""): posixpath.normpath(posixpath.join("/xl", link.get("Target", "")))
            .lstrip("/")
            .lower()
            for link in self._root(path)
        }


class _XmlBook(_Book):
    """An .xlsx file."""

    def paths(self) -> dict[str, str]:
        links = self._links("xl/_rels/workbook.xml.rels")
        sheets = self._root("xl/workbook.xml").iterfind(".//{*}sheet")
        return {sheet.get("name", ""): links[_attribute(sheet, "id")] for sheet in sheets}

    def extent(self, path: str) -> Extent:
        found, row = Extent(), 0
        for run in self._runs_of_rows(path):
            _, *parts = _ROW.split(run)
            for attributes, cells in zip(parts[::2], parts[1::2], strict=True):
                row = int(place[2]) if (place := _PLACE.search(attributes)) else row + 1
                if _HIDDEN.search(attributes):
                    found.hidden_rows.append(range(row, row + 1))
                if not (last := _LAST_VALUE.match(cells)):
                    continue
                # A cell need not give its place, if it follows the one before.
                place = _PLACE.search(last[1])
                column = _column_number(place[1]) if place else len(_CELL.findall(last[0]))
                found.rows = max(found.rows, int(place[2]) if place else row)
                found.columns = max(found.columns, column)
            if shared := _SHARED_TEXT.findall(run):
                found.characters += sum(map(self._shared_lengths.__getitem__, map(int, shared)))
            if found.is_past_the_limit:
                break
        return found

    @cached_property
    def _shared_lengths(self) -> list[int]:
        """A shared text is stored once, but loaded once for each cell that has it."""
        lengths = []
        with self._open("xl/sharedstrings.xml") as part:
            for _, element in iterparse(part):
                if element.tag.endswith("}si"):
                    lengths.append(sum(map(len, element.itertext())))
                    element.clear()
        return lengths

    def _runs_of_rows(self, path: str) -> Iterator[bytes]:
        waiting: list[bytes] = []
        with self._open(path) as part:
            while chunk := part.read(_CHUNK):
                if whole := _ROW_END.match(chunk):
                    yield b"".join([*waiting, whole[0]])
                    waiting, chunk = [], chunk[whole.end() :]
                waiting.append(chunk)
        yield b"".join(waiting)


class _BinaryBook(_Book):
    """An .xlsb file. Each part is a run of records: a type, a length and that many bytes."""

    def paths(self) -> dict[str, str]:
        links, paths = self._links("xl/_rels/workbook.bin.rels"), {}
        for kind, record in self._records("xl/workbook.bin"):
            if kind == _SHEET_RECORD:
                link = _text_at(record, 8)
                paths[_text_at(record, 12 + 2 * len(link))] = links[link]
        return paths

    def extent(self, path: str) -> Extent:
        found, row = Extent(), 0
        for kind, record in self._records(path):
            if kind == _ROW_RECORD:
                row = _number_at(record, 0) + 1
                if record[11] & _HIDDEN_FLAG:
                    found.hidden_rows.append(range(row, row + 1))
            elif kind in _VALUE_RECORDS:
                found.rows = max(found.rows, row)
                found.columns = max(found.columns, _number_at(record, 0) + 1)
                if kind == _SHARED_CELL_RECORD:
                    found.characters += self._shared_lengths[_number_at(record, 8)]
            if kind == _END_OF_ROWS_RECORD or found.is_past_the_limit:
                break
        return found

    @cached_property
    def _shared_lengths(self) -> list[int]:
        records = self._records("xl/sharedstrings.bin")
        return [_number_at(record, 1) for kind, record in records if kind == _SHARED_TEXT_RECORD]

    def _records(self, path: str) -> Iterator[tuple[int, bytes]]:
        with self._open(path) as part:
            stream = io.BytesIO(part.read())
        while (kind := _short_number(stream)) is not None:
            yield kind, stream.read(_short_number(stream) or 0)


def _short_number(stream: IO[bytes]) -> int | None:
    """Seven bits to a byte, and the top bit says that another byte follows. None at the end."""
    number = 0
    for shift in (0, 7, 14, 21):
        if not (byte := stream.read(1)):
            return None
        number |= (byte[0] & 0x7F) << shift
        if byte[0] < 0x80:
            break
    return number


def _number_at(record: bytes, at: int) -> int:
    return int.from_bytes(record[at : at + 4], "little")


def _text_at(record: bytes, at: int) -> str:
    return record[at + 4 : at + 4 + 2 * _number_at(record, at)].decode("utf-16-le")


def open_document_extents(archive: zipfile.ZipFile) -> dict[str, Extent]:
    """In this format one element may stand for many equal rows or cells."""
    extents: dict[str, Extent] = {}
    found, row = Extent(), 0
    with archive.open("content.xml") as part:
        for _, element in iterparse(part):
            if element.tag.endswith("}table"):
                extents[_attribute(element, "name")] = found
                found, row = Extent(), 0
            elif element.tag.endswith("}table-row"):
                rows, column = int(_attribute(element, "number-rows-repeated") or 1), 0
                for cell in element:
                    cells = int(_attribute(cell, "number-columns-repeated") or 1)
                    column += cells
                    if _attribute(cell, "value-type"):
                        found.rows, found.columns = row + rows, max(found.columns, column)
                        found.characters += rows * cells * sum(map(len, cell.itertext()))
                if found.rows > row and _attribute(element, "visibility") in ("collapse", "filter"):
                    found.hidden_rows.append(range(row + 1, row + rows + 1))
                row += rows
                element.clear()
    return extents


def _attribute(element: Element, name: str) -> str:
    """In whichever namespace."""
    return next((value for key, value in element.items() if key.endswith("}" + name)), "")


@cache
def _column_number(letters: bytes) -> int:
    number = 0
    for letter in letters.upper():
        number = 26 * number + letter - ord("A") + 1
    return number
