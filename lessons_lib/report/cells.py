"""One column of a file, as it was written."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

# What programs write for "no value". `None` is not among them: it is a common category.
GAPS = frozenset(
    {"", "-", "–", "—", "?", "na", "n/a", "nan", "null", "<na>", "\\n"}
    | {"#n/a", "#div/0!", "#value!", "#ref!", "#name?", "#num!", "#null!"}
)


@dataclass(frozen=True, eq=False)
class Cells:
    """Each different text is kept, and later understood, once. `codes` has its place per row."""

    name: str
    texts: list[str]
    codes: NDArray[np.int32]
    # How many closing totals and notes stood in it. They are now empty.
    footers: int = 0


def cell_at(row: list[str], at: int) -> str:
    """Empty if the row ends before it."""
    return row[at] if at < len(row) else ""
