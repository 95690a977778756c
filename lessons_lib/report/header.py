"""Tell the row of column names from the titles above it and the totals below."""

import re

from lessons_lib.report.errors import ReportError

_TOTAL = re.compile(r"(grand |sub)?(totals?|sum|average|mean|count|summe|gesamt)\b", re.IGNORECASE)


def find_header(rows: list[list[str]]) -> int:
    """The position of the header among the first rows of a file."""
    filled = [len(_filled(row)) for row in rows]
    if not any(filled):
        raise ReportError("The file is empty. Export it again.")
    wide = [place for place, cells in enumerate(filled) if cells > max(1, max(filled) / 2)]
    if not wide:
        raise ReportError(
            "The file is not a table: no row has two or more cells. It needs a column of actual "
            "labels and one of predictions, divided by commas, semicolons or tabs."
        )
    header = wide[0]
    # A line such as "Exported by, Ana" can be nearly as wide as the table below it.
    for place in wide[1:]:
        if not _could_be_names(rows, place):
            break
        after_gap = not filled[place - 1]
        if filled[place] + after_gap > filled[header]:
            header = place
    return header


def could_be_footer(row: list[str]) -> bool:
    cells = _filled(row)
    return len(cells) == 1 or any(_TOTAL.match(cell) for cell in cells)


def _could_be_names(rows: list[list[str]], place: int) -> bool:
    """Names are not numbers, and do not come again lower in their column."""
    names = rows[place]
    below = [row for row in rows[place + 1 :] if row != names]
    return bool(below) and not any(
        re.fullmatch(r"[-+\d.,% ]+", name) or any(row[at : at + 1] == [name] for row in below)
        for at, name in enumerate(names)
        if name.strip()
    )


def _filled(row: list[str]) -> list[str]:
    return [text for cell in row if (text := cell.strip())]
