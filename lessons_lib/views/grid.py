"""A table of words and figures, which HTML and a terminal can both lay out."""

from dataclasses import dataclass

from markupsafe import Markup

from lessons_lib.metrics import wilson_interval
from lessons_lib.metrics.ratios import share
from lessons_lib.views.templating import render
from lessons_lib.views.wording import percent, percent_range

_LETTERS_ON_A_PHONE = 44


@dataclass(frozen=True)
class Grid:
    """The first `words` columns are text, set left. The rest are figures, set right."""

    headings: list[str]
    rows: list[list[str]]
    words: int = 1
    note: str = ""

    @property
    def is_wide(self) -> bool:
        """On a phone, a wide table gives each row's name a line of its own."""
        words = [max(heading.split(), key=len, default="") for heading in self.headings]
        widths = [1 + max(map(len, column)) for column in zip(words, *self.rows, strict=False)]
        return len(widths) > 4 and sum(widths) > _LETTERS_ON_A_PHONE


def grid_table(grid: Grid) -> Markup:
    return render("grid.html", grid=grid)


def share_text(part: int, whole: int) -> str:
    """20 of 32 (62.5%). With 0 of 0, the counts are the reason it is undefined."""
    return f"{part:,} of {whole:,} ({percent(share(part, whole))})"


def interval_text(part: int, whole: int) -> str:
    return percent_range(*wilson_interval(part, whole))
