"""Where a report's cases came from."""

from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path


@dataclass(frozen=True)
class Origin:
    name: str
    path: Path | None
    sheet: str | None
    sheets: tuple[str, ...]
    titles: int
    # How many rows were "empty", a repeated "header", or "short" of cells.
    odd_rows: Counter[str] = field(default_factory=Counter)

    @property
    def other_sheets(self) -> list[str]:
        return [sheet for sheet in self.sheets if sheet != self.sheet]
