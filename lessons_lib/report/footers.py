"""Tell the totals and notes that close a file from its last cases.

A file may be sorted by a label such as "Average" or "Total loss", so a word alone proves nothing.
"""

import re
from dataclasses import replace
from itertools import compress

import numpy as np

from lessons_lib.report.cells import Cells, cell_at
from lessons_lib.report.text import key, looks_like_a_number

_SUMMARY = re.compile(
    r"(grand |sub-?)?(totals?|totaal|totale|sum|summe|somme|gesamt|average|avg|mean|median"
    r"|count|share|max|maximum|min|minimum|accuracy|precision|recall)\b:?( \(\d+\))?"
)
_MOST_FOOTERS = 10

Row = list[str]


class Footers:
    """The closing rows, judged against the first rows of the file and the last."""

    def __init__(self, first_and_last: list[Row]) -> None:
        self._rows = first_and_last
        self._is_total: list[bool] = []
        for row in reversed(self._rows[1:][-_MOST_FOOTERS:]):
            is_total = not _filled(row) or self._totals(row)
            if not (is_total or self._notes(row)):
                break
            self._is_total.insert(0, is_total)
        # With no other total beside it, Max is somebody's name.
        if self._is_total == [True] and {"max", "min"} & set(map(key, self._rows[-1])):
            self._is_total = []

    def emptied(self, cells: Cells) -> Cells:
        """The column with nothing in its footers. A note that the column repeats is a label."""
        codes, start = cells.codes, len(cells.codes) - len(self._is_total)
        rows = [
            row
            for row, is_total in enumerate(self._is_total, start)
            if cells.texts[codes[row]].strip() and (is_total or codes[row] not in codes[:start])
        ]
        if not rows:
            return cells
        codes = codes.copy()
        codes[rows] = len(cells.texts)
        in_use = np.bincount(codes) > 0
        return replace(
            cells,
            texts=list(compress([*cells.texts, ""], in_use.tolist())),
            codes=(np.cumsum(in_use, dtype=np.int32) - 1)[codes],
            footers=len(rows),
        )

    def _totals(self, row: Row) -> bool:
        """A word such as "Total", and then numbers alone."""
        (_, title), *figures = _filled(row)
        if not (_SUMMARY.match(key(title)) and all(looks_like_a_number(n) for _, n in figures)):
            return False
        if any(self._holds_words(at) for at, _ in figures):
            return True
        return bool(_SUMMARY.fullmatch(key(title))) and self._stands_once(title)

    def _notes(self, row: Row) -> bool:
        (_, text), *others = _filled(row)
        return not others and self._stands_once(text)

    def _stands_once(self, text: str) -> bool:
        wanted = text.strip().casefold()
        return sum(cell.strip().casefold() == wanted for row in self._rows for cell in row) == 1

    def _holds_words(self, at: int) -> bool:
        cells = [text for row in self._rows if (text := cell_at(row, at).strip())]
        return sum(map(looks_like_a_number, cells)) < len(cells) / 2


def could_be_footer(row: Row) -> bool:
    (_, first), *others = _filled(row)
    return not others or bool(_SUMMARY.match(key(first)))


def _filled(row: Row) -> list[tuple[int, str]]:
    return [(at, cell) for at, cell in enumerate(row) if cell.strip()]
