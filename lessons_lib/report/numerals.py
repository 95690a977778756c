"""Turn text into a number, with a decimal point or comma, thousands marks or a percent sign."""

import math
import re
import unicodedata
from collections.abc import Iterable

from lessons_lib.report.errors import ReportError
from lessons_lib.report.text import cell_text, quoted

# Keyed by the decimal mark; the other mark, a space or an apostrophe may group thousands.
_SPELLINGS = {
    mark: re.compile(
        rf"([-+]?)([1-9]\d{{0,2}}(?:[{other} '’]\d{{3}})+|\d*)(?:[{mark}](\d*))?"
        r"(?:[eE]([-+]?\d{1,4}))? ?(%?)"
    )
    for mark, other in (".,", ",.")
}


def read_number(value: float | str, name: str) -> float:
    """A threshold or cost, given as a number or as someone typed it."""
    readings = all_readings(value) if isinstance(value, str) else {float(value)}
    if len(readings) > 1 and "," not in str(value):
        return min(readings, key=abs)
    if len(readings) > 1:
        raise ReportError(f"The {name} is {quoted(str(value))}, {either(readings)}")
    if not readings or math.isnan(number := readings.pop()):
        raise ReportError(f"The {name} must be a number, but it is {quoted(str(value))}.")
    return number


def read_cost(value: float | str, name: str) -> float:
    """A number that may have a currency sign at either end."""
    if not isinstance(value, str):
        return read_number(value, name)
    text, signs = value.strip(), "".join(currency_signs(value))
    # After a sign, as in £1,500, a comma before three digits marks thousands.
    if signs and re.fullmatch(r"\D\s*[1-9]\d{0,2},\d{3}", text):
        text = text.replace(",", "")
    text = text.strip(signs).strip()
    readings = all_readings(text)
    # 1.125 is a price, but 1.500 and 1.125 € may be over a thousand.
    if len(readings) > 1 and (signs or text.endswith("0")):
        raise ReportError(f"The {name} is {quoted(value)}, {either(readings)}")
    return read_number(text if readings else value, name)


def currency_signs(text: str) -> set[str]:
    return {letter for letter in text if unicodedata.category(letter) == "Sc"}


def decimal_mark(texts: Iterable[str]) -> str | None:
    """From the first text that can be read in one way only."""
    for text in texts:
        if "." in text or "," in text:
            marks = [mark for mark in _SPELLINGS if read_with(text, mark) is not None]
            if len(marks) == 1:
                return marks[0]
    return None


def all_readings(text: str) -> set[float]:
    return {value for mark in _SPELLINGS if (value := read_with(text, mark)) is not None}


def read_with(text: str, mark: str) -> float | None:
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


def either(readings: set[float]) -> str:
    low, high = sorted(readings)
    return (
        f"which could mean {low:g} or {high:g}. Leave out thousands marks, or show four decimals."
    )
