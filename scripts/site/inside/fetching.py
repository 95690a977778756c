"""Fetch a package when it is first imported, so that only a lesson that needs it pays."""

import sys
from collections.abc import Callable
from importlib import invalidate_caches
from importlib.machinery import ModuleSpec, PathFinder


class Fetcher:
    """`install` puts the named package on the path, and says whether it could."""

    def __init__(self, names: list[str], install: Callable[[str], bool]) -> None:
        self._names, self._install = set(names), install

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        if name not in self._names:
            return None
        if not self._install(name):
            raise ImportError(
                f"A part of the course ({name}) could not be downloaded. "
                "Check your connection, then reload the page."
            )
        invalidate_caches()
        return PathFinder.find_spec(name)


def fetch_on_import(names: list[str], install: Callable[[str], bool]) -> None:
    sys.meta_path.append(Fetcher(names, install))
