"""First guesses at the columns and the positive class. Where two fit, there is no guess."""

import re
from collections.abc import Collection, Iterable
from contextlib import suppress

from lessons_lib.report import ReportError, Table
from lessons_lib.report.labels import YES_NO
from lessons_lib.report.text import key

_ACTUAL = {"actual", "actuals", "true", "truth", "final", "gold", "observed", "target"}
_PREDICTED = {"predicted", "prediction", "predictions", "pred", "guess", "suggested"}
_SCORE = {"score", "scores", "probability", "prob", "proba", "likelihood"}
_CONFIDENCE = {"confidence", "conf", "certainty"}
_NEGATIONS = {"not", "non", "no"}
_ROWS_SAMPLED = 50


def guess_columns(table: Table) -> dict[str, str | None]:
    """A column, or None, for each of actual, predicted, score and confidence."""
    found: dict[str, list[str]] = {"actual": [], "predicted": [], "score": [], "confidence": []}
    rows = table.first_rows(_ROWS_SAMPLED)
    for at, name in enumerate(table.columns):
        words = set(_words(name))
        fractions = any(re.fullmatch(r"-?\d*[.,]\d*[1-9]\d*|.*\d ?%", row[at]) for row in rows)
        if words & _CONFIDENCE:
            found["confidence"].append(name)
        elif words & _SCORE or (words & _PREDICTED and fractions):
            found["score"].append(name)
        elif words & _PREDICTED:
            found["predicted"].append(name)
        elif words & _ACTUAL and not fractions:
            found["actual"].append(name)
    # A bare "label" is the truth in some files and the model's answer in others.
    if not found["actual"] and found["predicted"]:
        found["actual"] = [name for name in table.columns if key(name) in ("label", "class")]
    return {role: _only(names) for role, names in found.items()}


def is_scored(table: Table, guess: dict[str, str | None]) -> bool:
    """Beside a predicted label, a "score" is often a confidence, unless it names its class."""
    actual, predicted, score = guess["actual"], guess["predicted"], guess["score"]
    # A refusal comes again, in its place, when the cases are read.
    with suppress(ReportError):
        if actual:
            # All in one pass, since each takes seconds on a long file.
            numbers = list(filter(None, [score, guess["confidence"]]))
            table.read(list(filter(None, [actual, predicted])), numbers)
            if score and named_label(score, table.labels(actual)):
                return True
    return bool(score and not predicted)


def named_label(column: str, labels: Collection[str]) -> str | None:
    """The label that a column is named after, as "Hacking" is in "Hacking score"."""
    words = _words(column)
    named = [label for label in labels if set() < set(_words(label)) <= set(words)]
    # Every word must be accounted for: "Non-spam score" and "Model 1 score" name no label.
    spare = _SCORE | _PREDICTED | {"of", "for", "class", "p", "is"}
    return _only(label for label in named if set(words) - set(_words(label)) <= spare)


def guess_positive(labels: Collection[str], score: str | None) -> str | None:
    """`labels` come commonest first. A score's direction is never guessed from their counts."""
    if score and (named := named_label(score, labels)):
        return named
    if len(labels) != 2:
        return None
    if {key(label) for label in labels} <= YES_NO.keys():
        return _only(label for label in labels if YES_NO[key(label)] == "1")
    if score:
        return None
    plain = _only(label for label in labels if not _NEGATIONS & set(_words(label)[:1]))
    return plain or list(labels)[-1]


def is_confidence(column: str) -> bool:
    return bool(_CONFIDENCE & set(_words(column)))


def _words(name: str) -> list[str]:
    return re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).casefold())


def _only(names: Iterable[str]) -> str | None:
    different = set(names)
    return different.pop() if len(different) == 1 else None
