"""The one error that reading and judging a file raises, and the wording its messages share."""

from collections.abc import Collection
from difflib import get_close_matches

from lessons_lib.report.text import key, plain, quoted


class ReportError(ValueError):
    """Says what was found and what to do, in words that suit a terminal and a widget."""

    def __init__(self, message: str) -> None:
        super().__init__(plain(message))


class UnmatchedLabelsError(ReportError):
    """Two actual labels and two others `predicted`: the user must say which goes with which."""

    def __init__(self, message: str, predicted: list[str]) -> None:
        super().__init__(message)
        self.predicted = predicted


def suggestion(wanted: str, names: Collection[str]) -> str:
    """A question that offers the nearest name, or nothing if none is near."""
    by_key = {key(name): name for name in names}
    near = get_close_matches(key(wanted), by_key, n=1) or [
        known for known in by_key if len(known) > 2 and key(wanted) in known
    ]
    return f" Did you mean {quoted(by_key[near[0]])}?" if near else ""
