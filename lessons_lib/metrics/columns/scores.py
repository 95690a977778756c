"""Read and check a column of scores."""

from decimal import Decimal
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lessons_lib.metrics.columns.arrays import (
    Column,
    Mask,
    is_missing,
    missing_error,
    read_cases,
    where,
)

NUMBER = Real | Decimal | np.bool_


def read_scores(
    column: Column, name: str = "scores", answered: Mask | None = None
) -> NDArray[np.floating[Any]]:
    """float32 stays as it is: widened, its 0.57 would fall just under a threshold of 0.57."""
    cases = read_cases(column, name, answered)
    if isinstance(cases, list):
        scores = _from_list(cases, name, answered)
    elif cases.dtype.kind in "fiub":
        scores = cases if cases.dtype.kind == "f" else cases.astype(np.float64)
    else:
        scores = _from_list(cases.tolist(), name, answered)
    if not np.isfinite(scores).all():
        if np.isnan(scores).any():
            raise missing_error(np.isnan(scores), name, answered)
        places = where(np.isinf(scores), answered)
        raise ValueError(f"{name} must be finite, but holds infinity {places}.")
    return scores


def _from_list(items: list[Any], name: str, answered: Mask | None) -> NDArray[np.floating[Any]]:
    kinds = set(map(type, items))
    if all(issubclass(kind, NUMBER) for kind in kinds):
        return np.fromiter(items, np.float32 if kinds == {np.float32} else np.float64, len(items))
    for item in items:
        if np.ndim(item) or not (isinstance(item, NUMBER) or is_missing(item)):
            raise ValueError(f"{name} must hold one number per case, but it holds {item!r}.")
    raise missing_error(np.array([is_missing(item) for item in items]), name, answered)
