"""Turn a list, array or pandas column into an array, and say where its gaps are."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence, Set, Sized
from itertools import combinations, compress
from typing import Any

import numpy as np
from numpy.typing import NDArray

Column = Iterable[Any]
Mask = NDArray[np.bool_]

_MOST_LISTED = 8


def _as_cases(column: Column, name: str) -> list[Any] | NDArray[Any]:
    """One value per case. A list stays a list, or a nan among text would become "nan"."""
    if isinstance(column, str | bytes | Mapping | Set) or not isinstance(column, Iterable):
        raise TypeError(
            f"{name} must be a list, array or column with one value per case, "
            f"but it is a {type(column).__name__}."
        )
    if not hasattr(column, "__array__"):
        return column if isinstance(column, list) else list(column)
    values = np.asarray(column)
    if values.ndim != 1:
        raise ValueError(f"{name} must be a single column, but its shape is {values.shape}.")
    if isinstance(column, np.ma.MaskedArray):
        return list(column.tolist())
    # `tolist` can turn dates into whole numbers, so make them text.
    if values.dtype.kind in "mM":
        return values.astype(str)
    return values.tolist() if values.dtype == object else values


def read_cases(column: Column, name: str, answered: Mask | None) -> list[Any] | NDArray[Any]:
    """The column's values, or only those of the `answered` cases."""
    cases = _as_cases(column, name)
    if answered is None:
        return cases
    check_same_length(actual=answered, **{name: cases})
    return list(compress(cases, answered.tolist())) if isinstance(cases, list) else cases[answered]


def check_same_length(**columns: Sized) -> None:
    if len({len(column) for column in columns.values()}) > 1:
        sizes = " and ".join(f"{name} has {len(column):,}" for name, column in columns.items())
        raise ValueError(f"Each case needs one value in each column, but {sizes}.")


def check_same_order(**columns: object) -> None:
    """Cases are paired by position, but pandas users expect the index to pair them."""
    indexes = {name: getattr(column, "index", None) for name, column in columns.items()}
    indexed: dict[str, Any] = {name: at for name, at in indexes.items() if hasattr(at, "equals")}
    for (first, ours), (second, theirs) in combinations(indexed.items(), 2):
        if not ours.equals(theirs) and Counter(ours) == Counter(theirs):
            raise ValueError(
                f"{first} and {second} have the same index in a different order, so it is unclear "
                f"which values belong together. To pair them by index, pass "
                f"{second}.loc[{first}.index]. To pair them by position, pass {second}.to_numpy()."
            )


def is_missing(value: object) -> bool:
    if isinstance(value, str):
        return not value.strip()
    # nan is not equal to itself, and pandas' NA answers every comparison with NA.
    return value is None or not isinstance(same := value == value, bool | np.bool_) or not same


def missing_error(gaps: Mask, name: str, answered: Mask | None) -> ValueError:
    total = int(gaps.sum())
    return ValueError(
        f"{name} has {total:,} missing value{'' if total == 1 else 's'}, {where(gaps, answered)}. "
        "Fill the gaps, or leave those cases out of every column."
    )


def where(found: Mask, answered: Mask | None) -> str:
    """Positions in the whole column, though `found` covers only its answered cases."""
    places = np.flatnonzero(found) if answered is None else np.flatnonzero(answered)[found]
    return (
        f"at position{'' if len(places) == 1 else 's'} {listed(places.tolist())} (counting from 0)"
    )


def listed(
    values: Sequence[Any], most: int = _MOST_LISTED, show: Callable[[Any], str] = repr
) -> str:
    shown = ", ".join(map(show, values[:most]))
    hidden = len(values) - most
    return f"{shown} and {hidden:,} more" if hidden > 0 else shown
