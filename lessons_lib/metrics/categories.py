"""The confusion matrix for many categories, from a model that may give no answer."""

import math
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Literal, Self

import numpy as np
from numpy.typing import NDArray

from lessons_lib.metrics import checks, columns
from lessons_lib.metrics.columns import Column
from lessons_lib.metrics.matrix import ConfusionMatrix
from lessons_lib.metrics.ratios import share

Metric = Literal["precision", "recall", "f1"]

MOST_CATEGORIES = 200


class CategoryMatrix:
    """Counts with the actual category in rows and the predicted one in columns.

    `unanswered` counts, for each actual category, the cases that got no prediction. They
    are not right. Means run over the categories that really occur.
    """

    def __init__(
        self,
        *,
        categories: Iterable[Hashable],
        counts: Iterable[Iterable[int]],
        unanswered: Iterable[int] | None = None,
    ) -> None:
        self.categories: tuple[Any, ...] = tuple(categories)
        size = len(self.categories)
        if len(set(self.categories)) < size:
            raise ValueError(f"A category is named twice in {columns.listed(self.categories)}.")
        rows = [_one_count_each(row, size, "Each row of counts") for row in counts]
        if len(rows) != size:
            raise ValueError(f"counts needs {size} rows, one per category, but has {len(rows)}.")
        self.counts = np.array(rows, dtype=np.int64).reshape(size, size)
        gaps = [0] * size if unanswered is None else unanswered
        self.unanswered = np.array(_one_count_each(gaps, size, "unanswered"), dtype=np.int64)
        self.counts.flags.writeable = self.unanswered.flags.writeable = False

    @classmethod
    def from_labels(
        cls, actual: Column, predicted: Column, *, answered: Column | None = None
    ) -> "CategoryMatrix":
        """Count each pair of labels, with the commonest actual category first.

        Where `answered` is False, the prediction is ignored and may be missing.
        """
        cases = CodedCases.read(actual, predicted, answered)
        return cases.matrix(cases.answered)

    @property
    def total(self) -> int:
        return self.answered + int(self.unanswered.sum())

    @property
    def answered(self) -> int:
        return int(self.counts.sum())

    @property
    def right(self) -> int:
        return int(self.counts.trace())

    @property
    def supports(self) -> NDArray[np.int64]:
        """How many cases really belong to each category, answered or not."""
        return np.asarray(self.counts.sum(axis=1) + self.unanswered)

    def fold(self, category: Hashable) -> ConfusionMatrix:
        """One category against all the rest. An unanswered case is not flagged."""
        if category not in self.categories:
            raise ValueError(
                f"There is no category {category!r}. "
                f"The categories are: {columns.listed(self.categories)}."
            )
        place = self.categories.index(category)
        tp = int(self.counts[place, place])
        fp = int(self.counts[:, place].sum()) - tp
        fn = int(self.supports[place]) - tp
        return ConfusionMatrix(
            tp=tp,
            fp=fp,
            fn=fn,
            tn=self.total - tp - fp - fn,
            positive=str(category),
            negative=f"not {category}",
        )

    @property
    def accuracy(self) -> float:
        return share(self.right, self.total)

    @property
    def do_nothing_accuracy(self) -> float:
        """The accuracy of always giving the commonest category."""
        return share(int(self.supports.max(initial=0)), self.total)

    @property
    def coverage(self) -> float:
        return share(self.answered, self.total)

    @property
    def dashboard_precision(self) -> float:
        """Right out of answered, which service-desk dashboards call precision."""
        return share(self.right, self.answered)

    @property
    def dashboard_recall(self) -> float:
        """Right out of all cases, which those dashboards call recall: it is the accuracy."""
        return self.accuracy

    @property
    def macro_precision(self) -> float:
        return self._mean("precision", weighted=False)

    @property
    def macro_recall(self) -> float:
        return self._mean("recall", weighted=False)

    @property
    def macro_f1(self) -> float:
        return self._mean("f1", weighted=False)

    @property
    def weighted_precision(self) -> float:
        return self._mean("precision", weighted=True)

    @property
    def weighted_recall(self) -> float:
        return self._mean("recall", weighted=True)

    @property
    def weighted_f1(self) -> float:
        return self._mean("f1", weighted=True)

    @property
    def never_predicted(self) -> tuple[Any, ...]:
        """Categories that occur but are never predicted. They leave mean precision undefined."""
        return tuple(name for name in self._occurring() if not self.fold(name).flagged)

    def _occurring(self) -> list[Any]:
        return [name for name, cases in zip(self.categories, self.supports, strict=True) if cases]

    def _mean(self, metric: Metric, *, weighted: bool) -> float:
        folds = [self.fold(name) for name in self._occurring()]
        if not folds:
            return math.nan
        weights = [fold.positives if weighted else 1 for fold in folds]
        return float(np.average([getattr(fold, metric) for fold in folds], weights=weights))

    def __repr__(self) -> str:
        return (
            f"<CategoryMatrix of {self.total:,} cases in {len(self.categories):,} categories, "
            f"{self.answered:,} answered, {self.right:,} right>"
        )


@dataclass(frozen=True, eq=False)
class CodedCases:
    """Each case's actual and predicted category, as a position in `categories`."""

    categories: Sequence[Any]
    actual: NDArray[np.intp]
    predicted: NDArray[np.intp]
    answered: NDArray[np.bool_]
    # How many cases each stands for, if not one.
    counts: NDArray[np.int64] | None = None

    @classmethod
    def read(cls, actual: Column, predicted: Column, answered: Column | None) -> Self:
        columns.check_same_order(actual=actual, predicted=predicted, answered=answered)
        truth = columns.read_labels(actual, "actual")
        given = np.ones(len(truth), dtype=bool)
        if answered is not None:
            given = columns.read_booleans(answered, "answered")
            columns.check_same_length(actual=truth, answered=given)
        guesses = columns.read_labels(predicted, "predicted", given)
        labels = sorted(columns.merge_labels(truth, guesses))
        if len(labels) > MOST_CATEGORIES:
            raise ValueError(
                f"There are {len(labels):,} different labels, and the limit is "
                f"{MOST_CATEGORIES}. Is one column a case number or free text?"
            )
        columns.check_overlap(truth, guesses)
        actual_codes = truth.positions_in(labels)
        predicted_codes = np.zeros_like(actual_codes)
        predicted_codes[given] = guesses.positions_in(labels)
        order = np.argsort(-np.bincount(actual_codes, minlength=len(labels)), kind="stable")
        rank = np.argsort(order)
        return cls([labels[i] for i in order], rank[actual_codes], rank[predicted_codes], given)

    @property
    def total(self) -> int:
        return len(self.actual) if self.counts is None else int(self.counts.sum())

    def matrix(self, answered: NDArray[np.bool_]) -> CategoryMatrix:
        size = len(self.categories)
        # Cases with no answer are counted in one more column.
        cells = self.actual * (size + 1) + np.where(answered, self.predicted, size)
        counts = np.bincount(cells, self.counts, size * (size + 1)).reshape(size, size + 1)
        return CategoryMatrix(
            categories=self.categories,
            counts=counts[:, :size].tolist(),
            unanswered=counts[:, size].tolist(),
        )


def _one_count_each(values: Iterable[int], size: int, name: str) -> list[int]:
    counts = [checks.count(value, name) for value in values]
    if len(counts) != size:
        raise ValueError(f"{name} needs {size} numbers, one per category, but has {len(counts)}.")
    return counts
