"""Labels that stand inside a longer text, and texts that are nearly a label."""

import re
import unicodedata
from collections.abc import Collection
from difflib import SequenceMatcher

from lessons_lib.metrics.columns.spelling import YES_OR_NO, label_key

_BETWEEN_TAGS = re.compile(r"[;,|]")
# These also stand inside names, such as "Hacking/IT", so they count only beside a positive class.
_BETWEEN_LEVELS = re.compile(r"[;,|/>+&]| - ")
_NEGATIONS = frozenset({"not", "non", "0", "never", "t", "neither", "nor", "without", "cannot"})
_SHORTEST_MISSPELT_WORD = 4
_UNSPACED = r"\u0e00-\u0e7f\u3040-\u9fff"
_WORD = re.compile(rf"[{_UNSPACED}]|\d+[.,]\d+|[^\W_{_UNSPACED}]+")


def tag_among(text: str, labels: Collection[str], *, any_level: bool) -> str | None:
    """The first of the labels in a list of tags, such as `Security;VPN`."""
    tags = (_BETWEEN_LEVELS if any_level else _BETWEEN_TAGS).split(text.strip("[]{}"))
    return next((key for key in map(label_key, tags) if key in labels and len(tags) > 1), None)


class Sentences:
    """Finds the one label that a reply names, as in `Category: Security`."""

    def __init__(self, labels: Collection[str]) -> None:
        self._labels = {tuple(_words(label)): label for label in sorted(labels) if _words(label)}
        self._lengths = sorted(set(map(len, self._labels)), reverse=True)

    def label_in(self, reply: str) -> str | None:
        """None if the reply names no label, names several, or has a "not" before the one."""
        words, at = _words(reply), 0
        named: dict[str, int] = {}
        while at < len(words):
            runs = (tuple(words[at : at + length]) for length in self._lengths)
            run = next(filter(self._labels.__contains__, runs), ())
            if run:
                named.setdefault(self._labels[run], at)
            at += len(run) or 1
        if len(named) != 1:
            return None
        [(label, start)] = named.items()
        return label if _NEGATIONS.isdisjoint(words[:start]) else None


def is_misspelling(key: str, of: str) -> bool:
    """A slip of one letter, of accents or of spaces. `Tier 1` is no misspelling of `Tier 2`."""
    if abs(len(key) - len(of)) > 2:
        return False
    ours, theirs = _unaccented(key).split(), _unaccented(of).split()
    if "".join(ours) == "".join(theirs):
        return True
    return len(ours) == len(theirs) and all(map(_are_near, ours, theirs))


def _are_near(word: str, other: str) -> bool:
    return word == other or (
        (word + other).isalpha()
        and min(len(word), len(other)) >= _SHORTEST_MISSPELT_WORD
        and abs(len(word) - len(other)) <= 1
        and SequenceMatcher(None, word, other).ratio() >= 0.8
    )


def _unaccented(text: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))


def _words(text: str) -> list[str]:
    """Scripts that are written without spaces are taken letter by letter."""
    words = _WORD.findall(text)
    return [YES_OR_NO.get(word, word) for word in words]
