"""All that a user chose, as one value. The screen, the page and the JSON are made from it."""

from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple, Self

from lessons_lib.metrics.columns.spelling import cell_text, label_key

Amount = float | str
Meaning = Literal["positive", "negative", "no answer", "no case"]

# The field of `Choices` that lists the labels with each meaning.
MEANINGS: dict[Meaning, str] = {
    "positive": "positive",
    "negative": "negative",
    "no answer": "no_answer",
    "no case": "no_case",
}
# The words that `assume` may hold. Those on one line are answers to one question.
ASSUMPTIONS = (
    ("one-case-per-row",),
    ("totals", "no-totals"),
    ("visible-rows", "all-rows"),
    ("unseen-rows",),
    ("unique-rows", "repeated-rows"),
    ("first-rows", "last-rows", "repeated-rows"),
    ("fill-down", "no-fill"),
    ("corrections-only", "verdicts"),
    ("verdicts", "true-labels"),
    ("exact-spelling", "any-spelling"),
    ("tags", "no-tags"),
    ("sentences", "no-sentences"),
    ("same-labels",),
    ("all-checked",),
    ("decimal-point", "decimal-comma"),
    ("score", "reversed-score"),
    ("flags-only", "fair-sample"),
)


class Model(NamedTuple):
    """The column that holds one model's answers."""

    column: str
    kind: Literal["predicted", "score"]


@dataclass(frozen=True, kw_only=True)
class Choices:
    # These decide the table.
    sheet: str | None = None
    encoding: str | None = None

    # These decide the cases.
    actual: str = ""
    models: tuple[Model, ...] = ()
    confidence: str | None = None
    group: str | None = None
    count: str | None = None
    only: tuple[tuple[str, str], ...] = ()
    positive: tuple[str, ...] = ()
    negative: tuple[str, ...] = ()
    no_answer: tuple[str, ...] = ()
    no_case: tuple[str, ...] = ()
    same_as: tuple[tuple[str, str], ...] = ()
    predicted_positive: tuple[str, ...] = ()
    predicted_as: tuple[tuple[str, str], ...] = ()
    assume: tuple[str, ...] = ()

    # These only judge the cases, so changing one reads nothing again.
    thresholds: tuple[Amount | None, ...] = ()
    miss_cost: Amount | None = None
    false_alarm_cost: Amount | None = None
    min_recall: Amount | None = None
    max_flags: Amount | None = None

    @property
    def for_cases(self) -> Self:
        """Equal for two values that give the same cases."""
        return replace(
            self,
            thresholds=(),
            miss_cost=None,
            false_alarm_cost=None,
            min_recall=None,
            max_flags=None,
        )

    def key(self, label: str) -> str:
        """The same for every spelling of one label."""
        return cell_text(label) if "exact-spelling" in self.assume else label_key(label)

    def saying(self, label: str, meaning: Meaning) -> Self:
        return self.forgetting(label).with_option(MEANINGS[meaning], label)

    def equating(self, label: str, other: str) -> Self:
        return self.forgetting(label).with_option("same_as", (label, other))

    def forgetting(self, label: str) -> Self:
        key = self.key(label)
        kept: dict[str, Any] = {
            field: tuple(said for said in getattr(self, field) if self.key(said) != key)
            for field in MEANINGS.values()
        }
        same_as = tuple(pair for pair in self.same_as if self.key(pair[0]) != key)
        return replace(self, same_as=same_as, **kept)

    def without_answers(self) -> Self:
        return replace(
            self,
            only=(),
            negative=(),
            no_answer=(),
            no_case=(),
            same_as=(),
            predicted_positive=(),
            predicted_as=(),
            assume=(),
        )

    @property
    def has_answers(self) -> bool:
        return self != self.without_answers()

    def with_option(self, option: str, value: Any) -> Self:
        """As if the command had been given this option too. `predicted` replaces the model."""
        if option == "predicted":
            return replace(self, models=(Model(value, "predicted"),), thresholds=())
        before = getattr(self, option)
        after: Any = (*before, value) if isinstance(before, tuple) else value
        return replace(self, **{option: after})
