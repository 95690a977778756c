"""What a sheet's XML tells and python-calamine does not: its size, and the rows that it hides.

The size must be known first, because one stray cell far from the table can fill the memory.
"""

import posixpath
import re
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from xml.etree.ElementTree import Element, iterparse, parse

from lessons_lib.report.reading import limits

_ROW_OR_CELL = re.compile(rb"<(?:\w+:)?(row|c)((?:\s[^<>]*)?)>(?:<(?:\w+:)?v>(\d{1,9})<)?")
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
        found, row, column = Extent(), 0, 0
        for rows in self._runs_of_rows(self._parts[self._paths[sheet]]):
            for tag, attributes, value in _ROW_OR_CELL.findall(rows):
                place = _PLACE.search(attributes)
                if tag == b"row":
                    row, column = int(place[2]) if place else row + 1, 0
                    if _HIDDEN.search(attributes):
                        found.hidden_rows.append(range(row, row + 1))
                    continue
                column = _column_number(place[1]) if place else column + 1
                if not attributes.endswith(b"/"):
                    found.rows = max(found.rows, int(place[2]) if place else row)
                    found.columns = max(found.columns, column)
                    if value and b't="s"' in attributes:
                        found.characters += self._shared_lengths[int(value)]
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


def _column_number(letters: bytes) -> int:
    number = 0
    for letter in letters.upper():
        number = 26 * number + letter - ord("A") + 1
    return number
