"""Turn text into numbers, with a decimal point or comma, thousands marks or a percent sign."""

import math
import re
import unicodedata
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from lessons_lib.report.cells import GAPS, Cells
from lessons_lib.report.errors import ReportError
from lessons_lib.report.table import Table
from lessons_lib.report.text import cell_text, key, quoted

# Keyed by the decimal mark; the other mark, a space or an apostrophe may group thousands.
_SPELLINGS = {
    mark: re.compile(
        rf"([-+]?)([1-9]\d{{0,2}}(?:[{other} '’]\d{{3}})+|\d*)(?:[{mark}](\d*))?"
        r"(?:[eE]([-+]?\d{1,4}))? ?(%?)"
    )
    for mark, other in (".,", ",.")
}


def read_scores(cells: Cells, used: NDArray[np.bool_], table: Table) -> NDArray[np.float64]:
    """A number for each `used` row, nan for a gap. The column as a whole settles `1,234`."""
    codes = cells.codes[used]
    needed = np.flatnonzero(np.bincount(codes))
    texts = [cells.texts[at] for at in needed.tolist()]
    mark = _decimal_mark(texts)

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
        value = _read(text, mark) if mark else None
        if value is None:
            readings = _readings(text)
            if len(readings) > 1:
                raise refuse(text, _either(readings))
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


def read_number(value: float | str, name: str) -> float:
    """A threshold or cost, given as a number or as someone typed it."""
    readings = _readings(value) if isinstance(value, str) else {float(value)}
    if len(readings) > 1 and "," not in str(value):
        return min(readings, key=abs)
    if len(readings) > 1:
        raise ReportError(f"The {name} is {quoted(str(value))}, {_either(readings)}")
    if not readings or math.isnan(number := readings.pop()):
        raise ReportError(f"The {name} must be a number, but it is {quoted(str(value))}.")
    return number


def read_cost(value: float | str, name: str) -> float:
    """A number that may have a currency sign at either end."""
    if isinstance(value, str) and (signs := "".join(currency_signs(value))):
        # After a sign, as in £1,500, a comma before three digits marks thousands.
        if re.fullmatch(r"\s*\D\s*[1-9]\d{0,2},\d{3}\s*", value):
            value = value.replace(",", "")
        if _readings(bare := value.strip().strip(signs).strip()):
            value = bare
    return read_number(value, name)


def currency_signs(text: str) -> set[str]:
    return {letter for letter in text if unicodedata.category(letter) == "Sc"}


def _decimal_mark(texts: Iterable[str]) -> str | None:
    """From the first text that can be read in one way only."""
    for text in texts:
        if "." in text or "," in text:
            marks = [mark for mark in _SPELLINGS if _read(text, mark) is not None]
            if len(marks) == 1:
                return marks[0]
    return None


def _readings(text: str) -> set[float]:
    return {value for mark in _SPELLINGS if (value := _read(text, mark)) is not None}


def _read(text: str, mark: str) -> float | None:
    pattern = _SPELLINGS[mark]
    parts = pattern.fullmatch(text) or pattern.fullmatch(
        unicodedata.normalize("NFKC", cell_text(text)).replace("−", "-")
    )
    if not parts or not (parts[2] or parts[3]):
        return None
    sign, whole, fraction, exponent, percent = parts.groups("")
    if not whole.isdigit():
        whole = re.sub(r"\D", "", whole)
    # Moving the point, since 53.3 / 100 is just under 0.533.
    value = float(f"{sign}{whole}.{fraction}e{int(exponent or 0) - 2 * len(percent)}")
    return value if math.isfinite(value) else None


def _float(text: str) -> float:
    try:
        return math.nan if "_" in text else float(text)
    except ValueError:
        return math.nan


def _either(readings: set[float]) -> str:
    low, high = sorted(readings)
    return (
        f"which could mean {low:g} or {high:g}. Leave out thousands marks, or show four decimals."
    )
