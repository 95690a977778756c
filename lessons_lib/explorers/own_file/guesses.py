"""First guesses at the columns and the positive class. Where two fit, there is no guess."""

import re
from collections.abc import Iterable, Sequence

from lessons_lib.report import Label, Model, Table, label_key

_ACTUAL = {"actual", "actuals", "true", "truth", "final", "gold", "observed", "target"}
_PREDICTED = {"predicted", "prediction", "predictions", "pred", "guess", "suggested"}
_SCORE = {"score", "scores", "probability", "prob", "proba", "likelihood"}
_CONFIDENCE = {"confidence", "conf", "certainty"}
_NEGATIONS = {"not", "non", "no"}
_JUDGED = ("positive", "negative")
_FRACTION = re.compile(r"-?\d*[.,]\d*[1-9]\d*|.*\d ?%")
_NUMBER = re.compile(r"[\d.,]+ ?%?")
_ROWS_SAMPLED = 200
# A third label with this few cases is more likely a typing mistake than a category.
_MOST_SLIPS = 3


def roles(table: Table) -> dict[str, str]:
    """A column, or "", for each of actual, predicted, score and confidence."""
    found: dict[str, list[str]] = {"actual": [], "predicted": [], "score": [], "confidence": []}
    fractions, numbers = _holding(table, _FRACTION), _holding(table, _NUMBER)
    for name in table.columns:
        words = set(_words(name))
        if words & _CONFIDENCE:
            if name in numbers:
                found["confidence"].append(name)
        elif words & _SCORE or (words & _PREDICTED and name in fractions):
            found["score"].append(name)
        elif words & _PREDICTED:
            found["predicted"].append(name)
        elif words & _ACTUAL and name not in fractions:
            found["actual"].append(name)
    # A bare "label" is the truth in some files and the model's answer in others.
    if not found["actual"] and found["predicted"]:
        found["actual"] = [name for name in table.columns if _words(name) in (["label"], ["class"])]
    return {role: _only(names) for role, names in found.items()}


def models(table: Table, labels: Sequence[Label]) -> tuple[Model, ...]:
    """Beside a predicted label, a "score" is often a confidence, unless it names its class."""
    found = roles(table)
    by_words = {tuple(_words(name)): name for name in table.columns}
    pairs = [
        (name, new)
        for words, name in by_words.items()
        if "old" in words
        and (new := by_words.get(tuple("new" if word == "old" else word for word in words)))
        and set(words) <= _PREDICTED | _SCORE | {"old", "model", "label"}
    ]
    if len(pairs) == 1:
        return tuple(model(table, name) for name in pairs[0])
    if found["score"] and (not found["predicted"] or _named_label(found["score"], labels)):
        return (Model(found["score"], "score"),)
    return (Model(found["predicted"], "predicted"),)


def model(table: Table, column: str) -> Model:
    scored = set(_words(column)) & (_SCORE | _CONFIDENCE) or column in _holding(table, _FRACTION)
    return Model(column, "score" if scored else "predicted")


def positive(every: Sequence[Label], models: Sequence[Model]) -> str:
    """A score's direction is never guessed from how common the labels are."""
    labels = [label for label in of_cases(every) if not label.same_as]
    scores = [model.column for model in models if model.kind == "score"]
    if scores and (named := _named_label(scores[0], labels)):
        return named
    if len(labels) < 2 or any(
        other.actual > min(_MOST_SLIPS, labels[1].actual / 3) for other in labels[2:]
    ):
        return ""
    common, rare = labels[0].name, labels[1].name
    if {label_key(common), label_key(rare)} == {"0", "1"}:
        return common if label_key(common) == "1" else rare
    if scores:
        return ""
    plain = _only(name for name in (common, rare) if not _NEGATIONS & {*_words(name)[:1]})
    return plain or ("" if sole_answer(every) else rare)


def sole_answer(labels: Sequence[Label]) -> str:
    """The label that the model gives for every case, if it gives but one."""
    return _only(label.name for label in labels if label.predicted and label.meaning in _JUDGED)


def of_cases(labels: Sequence[Label]) -> list[Label]:
    """The labels that cases really have, commonest first."""
    real = (each for each in labels if each.actual and each.meaning in _JUDGED)
    return sorted(real, key=lambda label: -label.actual)


def doubts(model: Model, labels: Sequence[Label]) -> list[str]:
    """Warnings for a score column that is named like a confidence, or after another class."""
    if model.kind != "score":
        return []
    if _CONFIDENCE & set(_words(model.column)):
        return [
            f"“{model.column}” is named like a confidence. It is a score only if the negative "
            "cases have low numbers. If they do not, choose the column of predicted labels."
        ]
    named = _named_label(model.column, labels)
    return [
        f"“{model.column}” is named after “{named}”, which is not the label to find."
        for label in labels
        if named and label.name == named and label.meaning != "positive"
    ]


def _named_label(column: str, labels: Sequence[Label]) -> str:
    """The label that a column is named after, as "Hacking" is in "Hacking score"."""
    words = set(_words(column))
    # Every word must be accounted for: "Non-spam score" and "Model 1 score" name no label.
    needed = words - _SCORE - _PREDICTED - {"of", "for", "class", "p", "is"}
    return _only(label.name for label in labels if set() < needed <= {*_words(label.name)} <= words)


def _holding(table: Table, pattern: re.Pattern[str]) -> set[str]:
    """The columns in which one of the first cells fits the pattern."""
    return {
        name
        for row in table.first_rows(_ROWS_SAMPLED)
        for name, cell in zip(table.columns, row, strict=False)
        if len(cell) < 30 and pattern.fullmatch(cell)
    }


def _words(name: str) -> list[str]:
    return re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).casefold())


def _only(names: Iterable[str]) -> str:
    different = set(names)
    return different.pop() if len(different) == 1 else ""
