"""Turn a list, array or pandas column of labels or scores into a checked array."""

from collections.abc import Hashable, Iterable, Mapping, Sequence, Set
from dataclasses import dataclass
from decimal import Decimal
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

Column = Iterable[Any]

_MOST_LISTED = 8
_NUMBER = Real | Decimal | np.bool_


@dataclass(frozen=True)
class Labels:
    """A column of labels, and the different labels in it."""

    values: NDArray[Any]
    distinct: list[Any]

    def equal_to(self, label: Hashable) -> NDArray[np.bool_]:
        if label not in self.distinct:
            return np.zeros(len(self.values), dtype=bool)
        return np.asarray(self.values == label, dtype=bool)

    def positions_in(self, labels: Sequence[Any]) -> NDArray[np.intp]:
        place = {label: position for position, label in enumerate(labels)}
        return np.fromiter(map(place.__getitem__, self.values.tolist()), np.intp, len(self.values))


def read_labels(column: Column, name: str) -> Labels:
    values = as_array(column, name)
    try:
        distinct = [_plain(label) for label in dict.fromkeys(values.tolist())]
    except TypeError:
        distinct = None
    if distinct is None or any(isinstance(label, tuple) for label in distinct):
        raise ValueError(f"{name} must hold one label per case, not a list per case.")
    if any(_is_missing(label) for label in distinct):
        raise _missing(np.array([_is_missing(value) for value in values]), name)
    for label in distinct:
        if isinstance(label, _NUMBER) and not float(label).is_integer():
            raise ValueError(
                f"{name} holds {label}, which looks like a score, not a label. "
                "For scores, use ThresholdSweep.from_scores(actual, scores)."
            )
    return Labels(values, distinct)


def read_positives(actual: Column, positive: Hashable | None) -> tuple[NDArray[np.bool_], str, str]:
    """Which cases are positive, and the names to show for the two classes."""
    truth = read_labels(actual, "actual")
    label, positive_name, negative_name = choose_positive(merge_labels(truth), positive)
    return truth.equal_to(label), positive_name, negative_name


def read_scores(column: Column, name: str = "scores") -> NDArray[np.floating[Any]]:
    values = as_array(column, name)
    if values.dtype.kind not in "fiub":
        items = values.tolist()
        if not all(issubclass(kind, _NUMBER) for kind in set(map(type, items))):
            raise _not_numbers(items, name)
    # float32 stays as it is: widened, its 0.57 would fall just under a threshold of 0.57.
    scores = values if values.dtype.kind == "f" else values.astype(np.float64)
    if not np.isfinite(scores).all():
        if np.isnan(scores).any():
            raise _missing(np.isnan(scores), name)
        raise ValueError(f"{name} must be finite, but holds infinity {_where(np.isinf(scores))}.")
    return scores


def read_booleans(column: Column, name: str) -> NDArray[np.bool_]:
    labels = read_labels(column, name)
    if not set(labels.distinct) <= {0, 1}:
        raise ValueError(f"{name} must hold True or False, but it holds {listed(labels.distinct)}.")
    return labels.equal_to(True)


def without_gaps(values: NDArray[Any], given: NDArray[np.bool_]) -> NDArray[Any]:
    """Cover what is not `given` with a value that is, so that errors name true positions.

    Empty when nothing is given.
    """
    if not given.any():
        return values[:0]
    filled = values.copy()
    filled[~given] = values[np.argmax(given)]
    return filled


def check_same_length(**columns: NDArray[Any]) -> None:
    if len({len(column) for column in columns.values()}) > 1:
        sizes = " and ".join(f"{name} has {len(column):,}" for name, column in columns.items())
        raise ValueError(f"Each case needs one value in each column, but {sizes}.")


def merge_labels(*columns: Labels) -> list[Any]:
    """Every label in use, once it is clear that the columns spell them alike."""
    labels = list(dict.fromkeys(label for column in columns for label in column.distinct))
    texts = [label for label in labels if isinstance(label, str)]
    if 0 < len(texts) < len(labels):
        raise ValueError(f"The labels mix text and numbers: {listed(labels)}. Use one kind.")
    spellings: dict[str, str] = {}
    for text in texts:
        first = spellings.setdefault(text.strip().casefold(), text)
        if first != text:
            raise ValueError(
                f"The labels {first!r} and {text!r} differ only in capitals or spaces. "
                "Spell each label one way."
            )
    return labels


def check_comparable(truth: Labels, guesses: Labels) -> None:
    """Refuse predictions on another scale, which would pass for a model that is never right."""
    strangers = set(guesses.distinct) - set(truth.distinct)
    if len(truth.distinct) < 2 or len(strangers) < 2:
        return
    both = f"actual holds {listed(truth.distinct)} and predicted holds {listed(guesses.distinct)}"
    if set(truth.distinct) == {0, 1}:
        raise ValueError(
            f"predicted looks like scores, not labels: {both}. "
            "For scores, use ThresholdSweep.from_scores(actual, scores)."
        )
    if len(strangers) == len(guesses.distinct):
        raise ValueError(f"The columns have no label in common: {both}. Use the same labels.")


def choose_positive(labels: Sequence[Any], positive: Hashable | None) -> tuple[Hashable, str, str]:
    """The positive label, and the names to show for the positive and negative classes."""
    if not isinstance(positive, Hashable):
        raise TypeError(f"positive must be one label, but it is {positive!r}.")
    positive = _plain(positive)
    if positive is not None and _is_missing(positive):
        raise ValueError(f"positive is missing ({positive!r}). The labels are: {listed(labels)}.")
    if positive is None:
        if not set(labels) <= {0, 1}:
            raise ValueError(
                f"Say which label you are looking for, such as positive={labels[0]!r}. "
                f"The labels are: {listed(labels)}."
            )
        return 1, "positive", "negative"
    # A test set may hold negatives alone, but a near miss of its one label is a typing slip.
    if positive not in labels and (
        len(labels) > 1 or any(_is_mistyped(positive, label) for label in labels)
    ):
        raise ValueError(f"No case has the label {positive!r}. The labels are: {listed(labels)}.")
    others = [label for label in labels if label != positive]
    return positive, str(positive), str(others[0]) if len(others) == 1 else f"not {positive}"


def listed(values: Sequence[Any]) -> str:
    shown = ", ".join(repr(value) for value in values[:_MOST_LISTED])
    hidden = len(values) - _MOST_LISTED
    return f"{shown} and {hidden:,} more" if hidden > 0 else shown


def as_array(column: Column, name: str) -> NDArray[Any]:
    if isinstance(column, str | bytes | Mapping | Set) or not isinstance(column, Iterable):
        raise TypeError(
            f"{name} must be a list, array or column with one value per case, "
            f"but it is a {type(column).__name__}."
        )
    if isinstance(column, np.ma.MaskedArray) and np.ma.is_masked(column):
        values = np.where(np.ma.getmaskarray(column), np.array(None), column.data)
    elif hasattr(column, "__array__"):
        values = np.asarray(column)
    else:
        # As objects, or numpy would turn a nan among text labels into the label "nan".
        values = np.fromiter(column, dtype=object)
    if values.ndim != 1:
        raise ValueError(f"{name} must be a single column, but its shape is {values.shape}.")
    return values


def _plain(label: Any) -> Any:
    """So that a message says 'Security', not np.str_('Security')."""
    return label.item() if isinstance(label, np.generic) else label


def _is_missing(value: object) -> bool:
    if isinstance(value, str):
        return not value.strip()
    # nan is not equal to itself, and pandas' NA answers every comparison with NA.
    return value is None or not isinstance(same := value == value, bool | np.bool_) or not same


def _is_mistyped(positive: object, label: object) -> bool:
    if isinstance(positive, str) and isinstance(label, str):
        return positive.strip().casefold() == label.strip().casefold()
    return isinstance(positive, str) != isinstance(label, str)


def _not_numbers(items: list[Any], name: str) -> ValueError:
    for item in items:
        if np.ndim(item) or not (isinstance(item, _NUMBER) or _is_missing(item)):
            return ValueError(f"{name} must hold one number per case, but it holds {item!r}.")
    return _missing(np.array([_is_missing(item) for item in items]), name)


def _missing(gaps: NDArray[np.bool_], name: str) -> ValueError:
    total = int(gaps.sum())
    return ValueError(
        f"{name} has {total:,} missing value{'' if total == 1 else 's'}, {_where(gaps)}. "
        "Fill the gaps, or leave those cases out of every column."
    )


def _where(found: NDArray[np.bool_]) -> str:
    positions = np.flatnonzero(found).tolist()
    return f"at position{'' if len(positions) == 1 else 's'} {listed(positions)} (counting from 0)"
