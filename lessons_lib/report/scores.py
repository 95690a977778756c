"""A column of scores, whose values together settle how each is read."""

import math

import numpy as np
from numpy.typing import NDArray

from lessons_lib.report.cells import GAPS, Cells
from lessons_lib.report.errors import ReportError
from lessons_lib.report.numerals import all_readings, decimal_mark, either, read_with
from lessons_lib.report.table import Table
from lessons_lib.report.text import key, quoted


def read_scores(cells: Cells, used: NDArray[np.bool_], table: Table) -> NDArray[np.float64]:
    """A number for each `used` row, nan for a gap. The column as a whole settles `1,234`."""
    codes = cells.codes[used]
    needed = np.flatnonzero(np.bincount(codes))
    texts = [cells.texts[at] for at in needed.tolist()]
    mark = decimal_mark(texts)

    def refuse(text: str, why: str) -> ReportError:
        row = table.row_of(cells.name, text)
        return ReportError(
            f"The column {quoted(cells.name)} holds {quoted(text)} in row {row:,}, {why}"
        )

    values = np.fromiter(map(_float, texts), np.float64, len(texts))
    # Where commas are decimal, as they often are between semicolons, 1.234 may be 1234.
    if mark == "," or (mark is None and table.separator == ";"):
        values[["." in text for text in texts]] = math.nan
    percent = None
    for at in np.flatnonzero(~np.isfinite(values)).tolist():
        text = texts[at]
        value = read_with(text, mark) if mark else None
        if value is None:
            readings = all_readings(text)
            if len(readings) > 1:
                raise refuse(text, either(readings))
            if not readings and key(text) not in GAPS | {"none"}:
                raise refuse(text, "which is not a number. Use numbers such as 0.53 or 53%.")
            value = readings.pop() if readings else math.nan
        values[at] = value
        percent = text if "%" in text else percent
    if percent:
        for at in np.flatnonzero(values > 1).tolist():
            if "%" not in texts[at]:
                raise refuse(texts[at], f"but also {quoted(percent)}. Use one scale throughout.")
    if np.isnan(values).all():
        raise ReportError(
            f"The column {quoted(cells.name)} is empty in every row that has an actual label."
        )
    by_code = np.full(len(cells.texts), math.nan)
    by_code[needed] = values
    return by_code[codes]


def _float(text: str) -> float:
    try:
        return math.nan if "_" in text else float(text)
    except ValueError:
        return math.nan
