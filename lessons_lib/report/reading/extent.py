"""What a sheet's XML tells and python-calamine does not: its size, and the rows that it hides.

The size must be known first, because one stray cell far from the table can fill the memory.
"""

import posixpath
import re
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache, cached_property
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


class ExcelSheets:
    def __init__(self, archive: zipfile.ZipFile) -> None:
        self._archive = archive
        self._parts = {name.lower().replace("\\", "/"): name for name in archive.namelist()}
        targets = {
            link.get("Id"): posixpath.normpath(posixpath.join("/xl", link.get("Target", "")))
            for link in self._root("xl/_rels/workbook.xml.rels")
        }
        self._paths = {
            sheet.get("name"): targets[_attribute(sheet, "id")].lstrip("/").lower()
            for sheet in self._root("xl/workbook.xml").iterfind(".//{*}sheet")
        }

    def extent(self, sheet: str) -> Extent:
        """Measuring stops as soon as the sheet is past the limit."""
        found, row = Extent(), 0
        for run in self._runs_of_rows(self._parts[self._paths[sheet]]):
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
        with self._archive.open(self._parts["xl/sharedstrings.xml"]) as part:
            for _, element in iterparse(part):
                if element.tag.endswith("}si"):
                    lengths.append(sum(map(len, element.itertext())))
                    element.clear()
        return lengths

    def _runs_of_rows(self, path: str) -> Iterator[bytes]:
        waiting: list[bytes] = []
        with self._archive.open(path) as part:
            while chunk := part.read(_CHUNK):
                if whole := _ROW_END.match(chunk):
                    yield b"".join([*waiting, whole[0]])
                    waiting, chunk = [], chunk[whole.end() :]
                waiting.append(chunk)
        yield b"".join(waiting)

    def _root(self, path: str) -> Element:
        with self._archive.open(self._parts[path]) as part:
            return parse(part).getroot()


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
