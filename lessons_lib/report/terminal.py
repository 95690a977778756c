"""A report as plain text."""

import textwrap
import unicodedata

from lessons_lib.metrics import CategoryMatrix, ConfusionMatrix
from lessons_lib.report.measures import groups, measures
from lessons_lib.report.opening import opening
from lessons_lib.report.remarks import cautions, method, rows_account, subject
from lessons_lib.report.report import Report
from lessons_lib.views.categories import category_grid, coverage_grid, mistakes_grid
from lessons_lib.views.grid import Grid
from lessons_lib.views.wording import counted

_WIDTH = 79


def summary(report: Report) -> str:
    matrix, confidences = report.matrix, report.cases.confidences
    grids: list[Grid | None]
    if isinstance(matrix, CategoryMatrix):
        grids = [measures(report), category_grid(matrix), mistakes_grid(matrix)]
    else:
        grids = [_two_by_two(matrix), measures(report)]
    grids += [coverage_grid(confidences) if confidences else None, groups(report)]
    blocks = [
        *map(_wrapped, opening(report)),
        *(_wrapped(f"Caution: {caution}") for caution in cautions(report)),
        *(_laid_out(grid) for grid in grids if grid and grid.rows),
        "\n".join(map(_wrapped, [subject(report), *rows_account(report), method(report)])),
    ]
    return "\n\n".join(blocks)


def _two_by_two(m: ConfusionMatrix) -> Grid:
    return Grid(
        ["", f"Predicted {m.positive}", f"Predicted {m.negative}"],
        [
            [f"Actually {m.positive}", f"{m.tp:,} found", f"{m.fn:,} missed"],
            [f"Actually {m.negative}", counted(m.fp, "false alarm"), f"{m.tn:,} rightly cleared"],
        ],
        words=3,
    )


def _wrapped(text: str) -> str:
    return textwrap.fill(text, _WIDTH, break_on_hyphens=False, break_long_words=False)


def _laid_out(grid: Grid) -> str:
    lines = [grid.headings, *grid.rows]
    widths = [max(map(_columns_taken, column)) for column in zip(*lines, strict=True)]

    def padded(at: int, cell: str) -> str:
        padding = " " * (widths[at] - _columns_taken(cell))
        return cell + padding if at < grid.words else padding + cell

    table = ["  ".join(padded(*cell) for cell in enumerate(line)).rstrip() for line in lines]
    return "\n".join([*table, *textwrap.wrap(grid.note, _WIDTH)])


def _columns_taken(text: str) -> int:
    return sum(
        2 if unicodedata.east_asian_width(letter) in "WF" else not unicodedata.combining(letter)
        for letter in text
    )
