"""Decide which rows are cases, and count them once, ready for any threshold."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from lessons_lib.metrics import CategoryMatrix, ConfidenceSweep, ThresholdSweep
from lessons_lib.metrics.categories import CodedCases
from lessons_lib.metrics.columns.arrays import Mask
from lessons_lib.report.cells import Cells
from lessons_lib.report.errors import ReportError, UnmatchedLabelsError, suggestion
from lessons_lib.report.labels import NO_LABEL, Labels, read_labels, without_free_text
from lessons_lib.report.origin import Origin
from lessons_lib.report.scores import read_scores
from lessons_lib.report.table import Table
from lessons_lib.report.text import listed, plain, quoted


@dataclass(frozen=True, kw_only=True, eq=False)
class Cases:
    """Build one with `read_cases`. It holds a `sweep` for scores, and otherwise `categories`."""

    origin: Origin
    # The file's name for the actual, predicted, score, confidence and group columns in use.
    columns: dict[str, str]
    labels: dict[str, int]
    positive: str | None
    negative: str
    # The model's own word for the positive class, where the user gave one.
    predicted_positive: str | None = None
    no_actual: int
    footers: int
    gap_words: list[str]
    no_confidence: int = 0
    sweep: ThresholdSweep | None = None
    categories: CategoryMatrix | None = None
    confidences: ConfidenceSweep | None = None
    # Without a positive class, these count a right answer as found.
    groups: dict[str, ThresholdSweep]

    @property
    def scores(self) -> NDArray[np.floating]:
        """The different scores or confidences, highest first."""
        if self.sweep:
            return self.sweep.thresholds[1:]
        return self.confidences.cutoffs[1:] if self.confidences else np.array([])


def read_cases(
    table: Table,
    *,
    actual: str,
    predicted: str | None = None,
    score: str | None = None,
    confidence: str | None = None,
    positive: str | int | None = None,
    predicted_positive: str | int | None = None,
    group: str | None = None,
) -> Cases:
    """Give `predicted` labels, perhaps with a `confidence` in each, or a `score`."""
    columns = _read_columns(table, actual, predicted, score, confidence, group)
    wanted = None if positive is None else plain(str(positive))
    if predicted_positive is not None and (predicted is None or positive is None):
        raise ReportError(
            "To say which predicted label means the positive class, also give the column of "
            "predicted labels and the positive class."
        )
    alike = ("actual", "predicted") if predicted_positive is None else ("actual",)
    labels = read_labels(*(columns[role] for role in alike if role in columns), positive=wanted)
    labels = without_free_text(labels)
    used, footers = labels.codes[0] != NO_LABEL, columns["actual"].footers
    truth = labels.codes[0][used]
    counts = labels.counts(truth)
    if not counts:
        raise ReportError(f"The column {quoted(actual)} is empty, so no row can be judged.")
    place, name = _positive(labels, counts, wanted, columns)

    values = np.zeros(len(truth))
    if numbers := columns.get("score") or columns.get("confidence"):
        values = read_scores(numbers, used, table)
    others = [label for label in counts if label != name]
    cases = Cases(
        origin=table.origin,
        columns={role: cells.name for role, cells in columns.items()},
        labels=counts,
        positive=name,
        negative=others[0] if len(others) == 1 else f"not {name}",
        no_actual=len(used) - len(truth) - footers,
        footers=footers,
        gap_words=labels.gaps,
        groups={},
    )
    is_positive = truth == place
    if score is not None:
        cases = replace(cases, sweep=_sweep(is_positive, values, cases))
    else:
        if predicted_positive is None:
            guesses = labels.codes[1][used]
            _check_predicted(columns, labels, used)
        else:
            guesses, cases = _matched(cases, labels, columns["predicted"], used, predicted_positive)
        unsure = np.isnan(values) & (guesses != NO_LABEL)
        values[unsure] = np.nanmin(values)
        cases = _with_predictions(cases, labels.names, truth, guesses, values)
        cases = replace(cases, no_confidence=int(unsure.sum()))
        if name is None:
            is_positive = truth == guesses
        values = np.where(guesses != NO_LABEL if name is None else guesses == place, values, np.nan)
    for group_name, rows in _members(columns.get("group"), used).items():
        cases.groups[group_name] = _sweep(is_positive[rows], values[rows], cases)
    return cases


def _read_columns(
    table: Table,
    actual: str,
    predicted: str | None,
    score: str | None,
    confidence: str | None,
    group: str | None,
) -> dict[str, Cells]:
    if (predicted is None) == (score is None):
        raise ReportError("Choose either a column of predicted labels or a column of scores.")
    if confidence is not None and predicted is None:
        raise ReportError(
            "A confidence belongs to a predicted label, so it cannot go with a score."
        )
    texts = {"actual": actual, "predicted": predicted, "group": group}
    numbers = {"score": score, "confidence": confidence}
    texts_given = {role: name for role, name in texts.items() if name is not None}
    numbers_given = {role: name for role, name in numbers.items() if name is not None}
    read = table.read(list(texts_given.values()), list(numbers_given.values()))
    columns = dict(zip(texts_given | numbers_given, read, strict=True))
    if columns["actual"] is columns.get("predicted", columns.get("score")):
        raise ReportError(
            f"The column {quoted(actual)} is chosen as both the truth and the model's answer, "
            "so the model could never be wrong. Choose two different columns."
        )
    if all(cells.name in cells.texts or cells.name.startswith("0.") for cells in read):
        raise ReportError(
            f"The first row seems to be a case, since {quoted(actual)} also stands below it. "
            "Add a row of column names at the top."
        )
    return columns


def _positive(
    labels: Labels, counts: dict[str, int], wanted: str | None, columns: dict[str, Cells]
) -> tuple[int | None, str | None]:
    """The positive class's place among the labels, if it occurs, and its name."""
    holds = (
        f"The column {quoted(columns['actual'].name)} holds: "
        f"{listed(f'{quoted(label)} ({rows:,})' for label, rows in counts.items())}."
    )
    if wanted is None:
        if "score" not in columns:
            return None, None
        if not labels.are_yes_and_no:
            raise ReportError(
                f"Choose the positive class: the label a high score points to. {holds}"
            )
        wanted = "1"
    if (place := labels.find(wanted)) is not None:
        return place, labels.names[place]
    # A file may hold negative cases alone, but then nothing in it resembles the positive label.
    nearest = suggestion(wanted, labels.names)
    if nearest or len(labels.names) > 1 or not wanted:
        raise ReportError(f"No row has the label {quoted(wanted)}.{nearest} {holds}")
    return None, wanted


def _matched(
    cases: Cases, labels: Labels, column: Cells, used: Mask, flag: str | int
) -> tuple[NDArray[np.int32], Cases]:
    """Predictions in the model's own two words, as places among the actual labels."""
    word = plain(str(flag))
    own = read_labels(column, positive=word)
    codes = own.codes[0][used]
    given = own.counts(codes)
    holds = f"{quoted(column.name)} holds {listed(map(quoted, given), 8)}"
    if cases.labels.keys() != {cases.positive, cases.negative} or len(given) > 2:
        raise ReportError(
            "Labels can be matched only when each column has two: "
            f"{quoted(cases.columns['actual'])} holds {listed(map(quoted, cases.labels), 8)} "
            f"and {holds}."
        )
    place, nearest = own.find(word), suggestion(word, given)
    # A model that never flags gives its other word alone.
    if place is None and (nearest or len(given) != 1 or not word):
        raise ReportError(f"No prediction is {quoted(word)}.{nearest} The column {holds}.")
    yes, no = (labels.names.index(str(name)) for name in (cases.positive, cases.negative))
    guesses = np.select([codes == place, codes != NO_LABEL], [yes, no], NO_LABEL).astype(np.int32)
    gaps = list(dict.fromkeys(labels.gaps + own.gaps))
    word = word if place is None else own.names[place]
    return guesses, replace(cases, predicted_positive=word, gap_words=gaps)


def _check_predicted(columns: dict[str, Cells], labels: Labels, used: Mask) -> None:
    real, given = (labels.counts(codes[used]) for codes in labels.codes)
    actual, predicted = quoted(columns["actual"].name), quoted(columns["predicted"].name)
    if not given:
        raise ReportError(f"The column {predicted} is empty in every row that has an actual label.")
    if not real.keys() & given.keys() and len(real) + len(given) > 2:
        found = (
            f"The columns have no label in common: {actual} holds {listed(map(quoted, real), 8)} "
            f"and {predicted} holds {listed(map(quoted, given), 8)}."
        )
        # Read apart, since "Y" and "Yes" are one label only in a column of yes and no.
        apart = (read_labels(columns[role]) for role in ("actual", "predicted"))
        truths, answers = (list(own.counts(own.codes[0][used])) for own in apart)
        if len(truths) == len(answers) == 2:
            raise UnmatchedLabelsError(
                f"{found} Name the actual label to find with --positive, and the predicted label "
                "that means it with --predicted-positive (in Python, positive= and "
                "predicted_positive=).",
                answers,
            )
        raise ReportError(f"{found} Use the same labels in both, or just two labels in each.")
    if set(real) == {"0", "1"} and len(given.keys() - real.keys()) > 1:
        raise ReportError(
            f"The column {predicted} holds {listed(map(quoted, given), 8)}, but {actual} only 0 "
            "and 1. If those are scores, choose the column as the score."
        )


def _with_predictions(
    cases: Cases,
    names: list[str],
    truth: NDArray[np.int32],
    guesses: NDArray[np.int32],
    confidences: NDArray[np.float64],
) -> Cases:
    answered = guesses != NO_LABEL
    if "confidence" in cases.columns:
        texts = np.array(names, dtype=object)
        sweep = ConfidenceSweep.from_labels(
            texts[truth], texts[guesses], confidences, answered=answered
        )
        return replace(cases, confidences=sweep, categories=sweep.at(-np.inf))
    # Only rows that were left out can hold the other labels.
    kept = np.flatnonzero(np.bincount(np.concatenate((truth, guesses[answered]))))
    coded = CodedCases(
        [names[at] for at in kept],
        np.searchsorted(kept, truth),
        np.searchsorted(kept, guesses),
        answered,
    )
    return replace(cases, categories=coded.matrix(answered))


def _sweep(is_positive: Mask, scores: NDArray[np.float64], cases: Cases) -> ThresholdSweep:
    given = ~np.isnan(scores)
    sweep = ThresholdSweep.from_scores(is_positive[given], scores[given])
    return replace(sweep, positive=str(cases.positive), negative=cases.negative).with_unanswered(
        positives=int(np.count_nonzero(is_positive & ~given)),
        negatives=int(np.count_nonzero(~is_positive & ~given)),
    )


def _members(column: Cells | None, used: Mask) -> dict[str, NDArray[np.intp]]:
    """The cases in each group, largest group first."""
    if column is None:
        return {}
    groups = read_labels(column, of_groups=True)
    codes = groups.codes[0][used]
    members = {name: np.flatnonzero(codes == groups.find(name)) for name in groups.counts(codes)}
    if (codes == NO_LABEL).any():
        members["(empty cell)"] = np.flatnonzero(codes == NO_LABEL)
    return members
