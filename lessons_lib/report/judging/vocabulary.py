"""Which labels the columns hold, once the spellings of each are brought together."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np
from numpy.typing import NDArray

from lessons_lib.metrics.columns.arrays import Mask
from lessons_lib.report.reading.table import Cells

Codes = NDArray[np.int32]
Counts = NDArray[np.int64]


@dataclass(frozen=True, eq=False)
class Vocabulary:
    """Nothing in it depends on the order of the rows. A label is known by its key."""

    # The commonest spelling in the first column that has the label.
    names: dict[str, str]
    spellings: dict[str, list[str]]
    # For each column: the cases that have each label, commonest first.
    cases: list[dict[str, int]]
    # For each column: each row's place in `names`. It is 0 for a row that is left out.
    codes: list[Codes]
    kept: Mask

    @property
    def actual(self) -> dict[str, int]:
        return self.cases[0]

    @cached_property
    def predicted(self) -> Counter[str]:
        """The most that any one model gives each label."""
        most: Counter[str] = Counter()
        for cases in self.cases[1:]:
            most |= Counter(cases)
        return most

    def where(self, column: int, test: Callable[[str], object]) -> Mask:
        """The rows whose label in this column has a key that passes the test."""
        return np.array([bool(test(key)) for key in self.names])[self.codes[column]]


def read_vocabulary(
    columns: Sequence[Cells], kept: Mask, counts: Counts | None, key: Callable[[str], str]
) -> Vocabulary:
    # Each text's key is needed twice, and is slow to work out.
    key = cache(key)
    uses = [cells.labels(kept, counts, key) for cells in columns]
    spellings: dict[str, list[str]] = defaultdict(list)
    for column in uses:
        for found, spelled in column.items():
            spellings[found] = list(dict.fromkeys([*spellings[found], *commonest_first(spelled)]))
    names = {found: spellings[found][0] for found in sorted(spellings)}
    places = {found: at for at, found in enumerate(names)}
    return Vocabulary(
        names,
        dict(spellings),
        [commonest_first({found: n.total() for found, n in column.items()}) for column in uses],
        [
            np.array([places.get(found, 0) for found in map(key, cells.texts)], np.int32)[
                cells.codes
            ]
            for cells in columns
        ],
        kept,
    )


def tally(codes: NDArray[np.integer], rows: Mask, counts: Counts | None, size: int) -> Counts:
    """How many of the cases in these rows have each code."""
    weights = None if counts is None else counts[rows]
    return np.bincount(codes[rows], weights, size).astype(np.int64)


def cases_in(rows: Mask, counts: Counts | None) -> int:
    return int(np.count_nonzero(rows) if counts is None else counts[rows].sum())


def commonest_first(cases: dict[str, int]) -> dict[str, int]:
    return dict(sorted(cases.items(), key=lambda item: (-item[1], item[0])))
