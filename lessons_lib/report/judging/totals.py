"""Tell totals from cases by what a row holds, never by where it stands."""

import re
from collections import defaultdict
from itertools import permutations

import numpy as np

from lessons_lib.metrics.columns.arrays import Mask
from lessons_lib.metrics.columns.spelling import NO, YES, label_key, name_key
from lessons_lib.report.choices import Choices
from lessons_lib.report.errors import Answer, ReportError
from lessons_lib.report.judging.columns import Columns
from lessons_lib.report.judging.ledger import TOTALS, Rows
from lessons_lib.report.judging.naming import FEWEST_CASES
from lessons_lib.report.judging.vocabulary import Counts
from lessons_lib.report.reading.gaps import is_gap
from lessons_lib.report.reading.rows import Kind, is_a_title
from lessons_lib.report.reading.table import Table
from lessons_lib.report.text import looks_like_a_number, quoted

_PLAINLY_A_TOTAL = re.compile(r"(.*totals?|sum|average|avg|mean|median):?( \(\d+\))?")


def set_totals_aside(table: Table, columns: Columns, rows: Rows, choices: Choices) -> None:
    """A word proves nothing, since "Average" may be a label. What the row holds must settle it."""
    like_totals = rows.kept & (table.kinds == Kind.LIKE_A_TOTAL)
    if not like_totals.any() or "no-totals" in choices.assume:
        return
    texts = [c.texts_in(rows.kept & ~like_totals) for c in (columns.actual, *columns.predicted)]
    known = {label_key(text) for column in texts for text in column} - {""}
    # A row is a case, and no total, if its actual label is a word that other rows use too.
    like_totals &= ~columns.actual.where(
        lambda text: label_key(text) in known and not looks_like_a_number(text)
    )
    places = np.flatnonzero(like_totals)
    by_title: dict[str, list[int]] = defaultdict(list)
    for place, row in zip(places.tolist(), table.rows_at(places), strict=True):
        by_title[name_key(next(filter(str.strip, row), ""))].append(place)
    numbers = {label_key(text) for column in texts for text in column if looks_like_a_number(text)}
    totals = like_totals & _cannot_be_cases(
        columns, numbers | (known & {YES, NO} if numbers else set())
    )
    sure = [title for title, same in by_title.items() if 2 * totals[same].sum() >= len(same)]
    # If "Total North" is surely a total, so is any title of that form, such as "Total South".
    forms = set(map(_form, sure)) | ({("max",), ("min",)} if sure else set())
    has_label = columns.actual.where(str.strip)
    for title, same in sorted(by_title.items()):
        is_plain = len(same) < FEWEST_CASES and _PLAINLY_A_TOTAL.fullmatch(title)
        is_related = title in sure or (len(same) < FEWEST_CASES and _form(title) in forms)
        if is_related or (is_plain and (sure or "totals" in choices.assume)):
            totals[same] = True
        elif is_plain and has_label[same].any():
            cells = ", ".join(filter(str.strip, next(table.rows_at(np.array(same[:1])))))
            rows.questions.append(
                ReportError(
                    f"Row {table.first_number + same[0]:,} reads {quoted(cells)}. Is it a total?",
                    Answer("Yes, leave such rows out", ("assume", "totals")),
                    Answer("No, it is a case", ("assume", "no-totals")),
                )
            )
        elif is_plain:
            totals[same] = True
    rows.leave_out(totals, TOTALS)


def _form(title: str) -> tuple[str, ...]:
    return tuple(word if is_a_title(word) else "" for word in title.split())


def _cannot_be_cases(columns: Columns, numbers: set[str]) -> Mask:
    """Rows with a number that labels no other row, or with a count and no answer."""
    found = np.zeros(len(columns.actual.codes), dtype=bool)
    for cells in (columns.actual, *columns.predicted):
        found |= cells.where(lambda n: looks_like_a_number(n) and label_key(n) not in numbers)
    if columns.count and columns.predicted:
        found |= ~columns.predicted[0].where(str.strip)
    return found


def rolled_up(columns: Columns, rows: Mask, counts: Counts) -> Mask:
    """The totals of SQL's ROLLUP and CUBE, which write NULL where a title would stand.

    They are known by their counts: each label's rows with a gap add up to its other rows.
    """
    for first, second in permutations([columns.actual, *columns.predicted[:1]], 2):
        labelled, has_gap = rows & ~first.where(is_gap), second.where(is_gap)
        parts, sums = (
            {key: cases.total() for key, cases in first.labels(labelled & at, counts).items()}
            for at in (~has_gap, has_gap)
        )
        if len(parts) > 1 and parts == sums:
            return np.asarray(has_gap | ~labelled)
    return np.zeros_like(rows)
