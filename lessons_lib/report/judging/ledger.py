"""Keep account of which rows are judged, and why each of the others is not."""

from dataclasses import dataclass, field

from lessons_lib.metrics.columns.arrays import Mask
from lessons_lib.report.errors import ReportError

TOTALS = "of totals or notes"
EMPTY = "with nothing in any cell"


@dataclass
class Rows:
    """The rows that are still in play, and the others by the reason that they were set aside."""

    kept: Mask
    set_aside: dict[str, Mask] = field(default_factory=dict)
    questions: list[ReportError] = field(default_factory=list)

    def leave_out(self, rows: Mask, reason: str) -> None:
        if (rows := rows & self.kept).any():
            self.set_aside[reason] = self.set_aside.get(reason, False) | rows
            self.kept = self.kept & ~rows
