"""Give each row its actual and predicted category, by what the labels mean."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from lessons_lib.metrics.categories import MOST_CATEGORIES
from lessons_lib.metrics.columns.arrays import Mask
from lessons_lib.report.errors import ReportError
from lessons_lib.report.judging.answers import NONE
from lessons_lib.report.judging.columns import Columns
from lessons_lib.report.judging.labels import Meanings
from lessons_lib.report.judging.naming import may_be_named
from lessons_lib.report.judging.vocabulary import Codes, Counts, commonest_first, tally
from lessons_lib.report.reading.table import check_categories
from lessons_lib.report.text import listed, quoted, suggestion

OTHER_ANSWERS = "(other answers)"

# A model that replies in sentences would otherwise have a category for each.
_MOST_RARE_ANSWERS = 10


@dataclass(frozen=True, eq=False)
class Categories:
    """Codes are places in `names`, or NONE. The commonest actual category comes first."""

    names: tuple[str, ...]
    positive: int | None
    negative: str
    truth: Codes
    # One array for each column of predicted labels.
    guesses: list[Codes]
    no_case: Mask
    labels: dict[str, int]
    public: frozenset[str]


def check_label_columns(columns: Columns, meanings: Meanings) -> None:
    """Refuse scores and ticket numbers, before any question is asked about them."""
    names = meanings.words.names
    real: Counter[str] = Counter()
    for key, cases in meanings.real.items():
        real[meanings.name(meanings.resolved(key, predicted=False))] += cases
    if not meanings.tags:
        check_categories(columns.actual.name, real)
    for cells, given in zip(columns.predicted, meanings.words.cases[1:], strict=True):
        # Replies in sentences all differ too, but they name labels.
        if meanings.real.keys().isdisjoint(given) and not meanings.replies:
            check_categories(cells.name, {names[key]: cases for key, cases in given.items()})


def sort_into_categories(columns: Columns, meanings: Meanings, counts: Counts | None) -> Categories:
    words = meanings.words
    positive = " or ".join(dict.fromkeys(map(meanings.name, meanings.positive))) or None
    # For each column, the name of the category that each label falls in.
    falls_in = [_names(meanings, positive, predicted=at > 0) for at in range(len(words.codes))]
    no_case = np.zeros_like(words.kept)
    for at in range(len(words.codes)):
        no_case |= words.where(at, lambda key: meanings.said.get(key) == "no case")
    judged = words.kept & ~no_case & words.where(0, lambda key: falls_in[0][key] is not None)

    def cases_by_category(column: int) -> Counter[str]:
        found: Counter[str] = Counter()
        cases = tally(words.codes[column], judged, counts, len(words.names)).tolist()
        for name, number in zip(falls_in[column].values(), cases, strict=True):
            if name is not None and number:
                found[name] += number
        return found

    labels = commonest_first(cases_by_category(0))
    if not labels:
        raise ReportError(f"No label in {quoted(columns.actual.name)} is left to judge.")
    check_categories(columns.actual.name, labels)
    others = [name for name in labels if name != positive]
    for at in _with_own_words(columns, meanings):
        no = others[0] if len(others) == 1 else f"not {positive}"
        falls_in[at] = _own_words(meanings, str(positive), no)
    given: Counter[str] = Counter()
    for at in range(1, len(falls_in)):
        given |= cases_by_category(at)
    strangers = [name for name in commonest_first(given) if name not in (*labels, positive)]
    common = [name for name in strangers if may_be_named(name, given[name])]
    if len(strangers) - len(common) > _MOST_RARE_ANSWERS:
        strangers = common
    names = [*labels, *strangers[: max(0, MOST_CATEGORIES - len(labels))]]
    if positive is not None and positive not in names:
        names.append(positive)
    if not given.keys() <= set(names):
        names.append(OTHER_ANSWERS)
    # A label that is not in `names` gets a spare code, so that its row still counts as answered.
    places = {name: at for at, name in enumerate(names)}
    spare = places.get(OTHER_ANSWERS, len(names))
    truth, *guesses = (
        np.array([NONE if n is None else places.get(n, spare) for n in to.values()], np.int32)[at]
        for to, at in zip(falls_in, words.codes, strict=True)
    )
    public = _public(names, truth, guesses, judged, counts)
    typed = {meanings.name(meanings.choices.key(label)) for label in meanings.typed}
    public |= typed | {OTHER_ANSWERS, f"not {positive}", str(positive)}
    has_one_other = len(others) == 1 and set(names) == {positive, *others}
    return Categories(
        names=tuple(names),
        positive=None if positive is None else places[positive],
        negative=others[0] if has_one_other and others[0] in public else f"not {positive}",
        truth=truth,
        guesses=guesses,
        no_case=no_case,
        labels=labels,
        public=frozenset(public),
    )


def _names(meanings: Meanings, positive: str | None, *, predicted: bool) -> dict[str, str | None]:
    names: dict[str, str | None] = {}
    for key in meanings.words.names:
        label = meanings.resolved(key, predicted=predicted)
        by_meaning = {"positive": positive, "negative": meanings.name(label)}
        names[key] = by_meaning.get(meanings.meaning(label))
    return names


def _with_own_words(columns: Columns, meanings: Meanings) -> list[int]:
    """The columns that the model's own word for the positive class is meant for."""
    if not meanings.choices.predicted_positive:
        return []
    given = dict(enumerate(meanings.words.cases[1:], 1))
    given = {
        at: {k: n for k, n in own.items() if meanings.is_label(k)} for at, own in given.items()
    }
    # Of two models, one may use the same labels as the truth.
    own = [at for at, labels in given.items() if not labels.keys() <= meanings.real.keys()]
    names = [meanings.name(key) for at in own or given for key in given[at]]
    for word in meanings.choices.predicted_positive:
        if meanings.choices.key(word) in meanings.words.predicted:
            continue
        # A model that never flags gives its other word alone.
        if (nearest := suggestion(word, names)) or len(names) != 1 or not word:
            raise ReportError(
                f"No prediction is {quoted(word)}.{nearest} The column "
                f"{quoted(columns.predicted[0].name)} holds {listed(map(quoted, names), 8)}."
            )
    return own or list(given)


def _own_words(meanings: Meanings, positive: str, negative: str) -> dict[str, str | None]:
    flags = set(map(meanings.choices.key, meanings.choices.predicted_positive))
    return {
        key: positive if key in flags else negative if meanings.is_label(key) else None
        for key in meanings.words.names
    }


def _public(
    names: list[str], truth: Codes, guesses: list[Codes], judged: Mask, counts: Counts | None
) -> set[str]:
    """The labels that the page may name. A case with one label in two columns counts once."""
    columns, cases = [truth, *guesses], np.zeros(len(names) + 1, np.int64)
    for at, codes in enumerate(columns):
        is_new = judged & (codes != NONE)
        for earlier in columns[:at]:
            is_new &= codes != earlier
        cases += tally(codes, is_new, counts, len(cases))
    return {name for name, n in zip(names, cases.tolist(), strict=False) if may_be_named(name, n)}
