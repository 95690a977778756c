"""Write rows for a spreadsheet, in which every cell stays text."""

import csv
import io
import re
from collections.abc import Iterable

_FORMULA = re.compile(r"[\t\r\n]|[\s\ufeff\x00]*[=+\-@＝＋－＠]")
_NEGATIVE_NUMBER = re.compile(r"-\d+([.,]\d+)?([eE][-+]?\d+)?")


def csv_text(rows: Iterable[Iterable[str]], separator: str = ",") -> str:
    """It starts with a byte-order mark, which tells Excel that it is Unicode."""
    text = io.StringIO()
    writer = csv.writer(text, delimiter=separator, quoting=csv.QUOTE_ALL)
    writer.writerows(map(_as_text, row) for row in rows)
    return "\ufeff" + text.getvalue()


def _as_text(cell: str) -> str:
    """An apostrophe stops a spreadsheet from running a cell as a formula."""
    return f"'{cell}" if _FORMULA.match(cell) and not _NEGATIVE_NUMBER.fullmatch(cell) else cell
