"""Sizes well above real use. Beyond them a file is refused before it can exhaust the machine."""

from lessons_lib.report.errors import ReportError

MOST_ROWS = 5_000_000
MOST_BYTES = 500_000_000


def check_rows(rows: int) -> None:
    if rows > MOST_ROWS:
        raise ReportError(
            f"The file has more than {MOST_ROWS:,} rows, which is the limit. "
            "Export a shorter period or a random sample."
        )


def check_bytes(size: int) -> None:
    if size > MOST_BYTES:
        raise ReportError(
            f"The file holds more than {MOST_BYTES / 1e6:g} MB of data, which is the limit. "
            "Export only the columns you need, or fewer rows."
        )
