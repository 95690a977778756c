"""What every format of file gives: rows of text."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator, Sequence
from itertools import islice

Row = list[str]

# Small, since 500 rows at a time take half as long again on a wide file.
_BATCH_ROWS = 100


class Source(ABC):
    separator = ""
    sheet: str | None = None
    sheets: tuple[str, ...] = ()
    guessed_encoding: str | None = None
    # The numbers of the rows that a workbook hides.
    hidden_rows: Sequence[int] = ()
    # The number that the first row has in a spreadsheet or an editor.
    first_number = 1
    # True where the format itself says that the first row is the header.
    starts_with_header = False
    # How far the latest pass over the rows has come, from 0 to 1.
    share_read = 0.0

    @abstractmethod
    def rows(self) -> Iterator[Row]:
        """A fresh pass over the file."""

    def batches(self, start: int) -> Iterator[list[Row]]:
        """The rows from position `start`, in lists that C code can look through."""
        rows = islice(self.rows(), start, None)
        while batch := list(islice(rows, _BATCH_ROWS)):
            yield batch

    def rival_sheets(self, columns: Collection[str]) -> list[str]:
        """The other sheets that have these columns too, unless this one was asked for."""
        return []

    def ever_quotes(self, text: str) -> bool:
        """Whether the text stands between quotation marks anywhere in the file."""
        return False


def cell_at(row: Row, at: int) -> str:
    """Empty if the row ends before it."""
    return row[at] if at < len(row) else ""
