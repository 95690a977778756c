"""List labels in a sentence, naming on the page only those that it may name."""

from collections.abc import Collection

from lessons_lib.report.text import listed, quoted
from lessons_lib.views.wording import counted


def named(cases: dict[str, int], public: Collection[str] | None, most: int = 5) -> str:
    """“A” (20), “B” (6) and 2 labels not named here (3). With no `public`, any may be named."""
    shown = [name for name in cases if public is None or name in public][:most]
    text = listed(f"{quoted(name)} ({cases[name]:,})" for name in shown)
    if len(shown) == len(cases):
        return text
    rest = sum(cases.values()) - sum(map(cases.__getitem__, shown))
    others = f"{counted(len(cases) - len(shown), 'label')} not named here ({rest:,})"
    return f"{text} and {others}" if text else others
