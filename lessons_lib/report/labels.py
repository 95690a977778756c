"""Turn columns of text into categories, however each was spelled."""

import re
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from lessons_lib.metrics.categories import MOST_CATEGORIES
from lessons_lib.report.cells import GAPS, Cells
from lessons_lib.report.errors import ReportError
from lessons_lib.report.text import cell_text, key, quoted

NO_LABEL = -1
_FREE_TEXT = "(one-off answers)"

YES_NO = {"1": "1", "yes": "1", "y": "1", "0": "0", "no": "0", "n": "0"}
_SPELLINGS_PER_LABEL = 10
_FEWEST_ROWS_TO_TELL = 10
_MOST_ROWS_OF_A_STRAY = 3
_MOST_WORDS_IN_A_LABEL = 4


@dataclass(frozen=True, eq=False)
class Labels:
    """`codes` has an array per column: each row's place in `names`, or NO_LABEL."""

    names: list[str]
    codes: list[NDArray[np.int32]]
    places: dict[str, int]
    gaps: list[str]

    def find(self, label: str) -> int | None:
        return self.places.get(key(label))

    def counts(self, codes: NDArray[np.int32]) -> dict[str, int]:
        rows = np.bincount(codes[codes != NO_LABEL], minlength=len(self.names))
        return {
            self.names[at]: int(rows[at]) for at in np.argsort(-rows, kind="stable") if rows[at]
        }

    @property
    def are_yes_and_no(self) -> bool:
        return set(self.places) <= set(YES_NO)


def read_labels(*columns: Cells, positive: str | None = None, of_groups: bool = False) -> Labels:
    """One set of categories for all the columns, each named by its commonest spelling."""
    for column in columns:
        check_spellings(column.name, len(column.texts))
    keys = [[key(text) for text in column.texts] for column in columns]
    used = {found for column in keys for found in column}
    gaps = {""} if of_groups else _gaps(used, positive)
    same = YES_NO if used - gaps <= set(YES_NO) else {}
    names: list[str] = []
    places: dict[str, int] = {}
    codes, gap_spellings = [], {}
    for column, column_keys in zip(columns, keys, strict=True):
        recoded = np.full(len(column_keys), NO_LABEL, dtype=np.int32)
        for at in np.argsort(-np.bincount(column.codes), kind="stable"):
            found, spelling = same.get(column_keys[at], column_keys[at]), column.texts[at]
            if found in gaps:
                gap_spellings[found] = cell_text(spelling)
                continue
            if found not in places:
                places[found] = len(names)
                names.append(cell_text(spelling))
            recoded[at] = places[found]
        codes.append(recoded[column.codes])
        _check_categories(column.name, names, codes[-1], of_groups)
    _check_not_applicable(columns, keys, gaps)
    places |= {word: places[digit] for word, digit in same.items() if digit in places}
    return Labels(names, codes, places, [text for found, text in gap_spellings.items() if found])


def without_free_text(labels: Labels) -> Labels:
    """A model may reply in sentences, which quote the case. They become one wrong answer."""
    if len(labels.codes) < 2:
        return labels
    truth, guesses = labels.codes
    real = labels.counts(truth)
    strangers = {name: rows for name, rows in labels.counts(guesses).items() if name not in real}
    once = [name for name, rows in strangers.items() if rows == 1]
    if len(once) < _FEWEST_ROWS_TO_TELL:
        once = [name for name in once if len(name.split()) > _MOST_WORDS_IN_A_LABEL]
    if not once:
        return labels
    is_free_text = np.isin(guesses, [labels.names.index(name) for name in once])
    guesses = np.where(is_free_text, len(labels.names), guesses).astype(np.int32)
    places = {word: at for word, at in labels.places.items() if labels.names[at] not in once}
    return Labels([*labels.names, _FREE_TEXT], [truth, guesses], places, labels.gaps)


def strays(counts: dict[str, int]) -> list[str]:
    """Labels that look like slips in a column of two. `counts` come commonest first."""
    rows = list(counts.values())
    if len(rows) > 2 and rows[2] <= min(_MOST_ROWS_OF_A_STRAY, rows[1] / 3):
        return list(counts)[2:]
    return []


def check_spellings(column: str, different: int) -> None:
    """A rough limit that needs no look at the texts, so that a long read can stop early."""
    if different > MOST_CATEGORIES * _SPELLINGS_PER_LABEL:
        raise _not_labels(column, f"more than {MOST_CATEGORIES} different values, the limit")


def _gaps(used: set[str], positive: str | None) -> set[str]:
    """A word for "no value" is a label if it is asked for, or is the only other one there."""
    words = (used & GAPS) - {"", "-" if "+" in used else ""}
    if len(words) == 1 and len(used - GAPS) == 1:
        return {""}
    return {""} | (words - {key(positive or "")})


def _check_categories(
    column: str, names: list[str], codes: NDArray[np.int32], of_groups: bool
) -> None:
    rows = np.bincount(codes[codes != NO_LABEL])
    own = [names[at] for at in np.flatnonzero(rows)]
    if len(names) > MOST_CATEGORIES:
        found = "more than" if len(own) > MOST_CATEGORIES else "labels that bring the total over"
        raise _not_labels(column, f"{found} {MOST_CATEGORIES} different values, the limit")
    fractions = sum(bool(re.fullmatch(r"-?0?[.,]\d+|[\d.,]+ ?%", name)) for name in own)
    if fractions > len(own) / 2 and not of_groups:
        raise ReportError(
            f"The column {quoted(column)} holds numbers such as {quoted(own[-1])}, which look "
            "like scores, not labels. Choose it as the score, or choose another column."
        )
    # A report on such a column would also list the file row by row.
    if len(own) >= _FEWEST_ROWS_TO_TELL and len(own) > 0.9 * rows.sum():
        raise _not_labels(column, "a different value in nearly every row")


def _check_not_applicable(
    columns: tuple[Cells, ...], keys: list[list[str]], gaps: set[str]
) -> None:
    """A row with NA in both columns is either a right answer or no case at all."""
    for word in sorted(gaps & {"na", "n/a"}) if len(columns) > 1 else ():
        holds = [
            (np.array(column_keys) == word)[column.codes]
            for column, column_keys in zip(columns, keys, strict=True)
        ]
        if np.all(holds, axis=0).any():
            raise ReportError(
                f"Some rows have “{word.upper()}” as both the actual and the predicted label, "
                "so it could be a category or mean no value. Rename it if it is a category; "
                "empty those cells if it is not."
            )


def _not_labels(column: str, holds: str) -> ReportError:
    return ReportError(
        f"The column {quoted(column)} holds {holds}. Is it a ticket number, a score or free "
        "text? Choose a column of categories."
    )
