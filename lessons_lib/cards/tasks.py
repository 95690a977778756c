"""Questions and challenges are remembered under the names that their practice file gives them."""

import sys
import zlib
from functools import cached_property
from importlib import import_module
from types import ModuleType
from typing import Any

from lessons_lib.cards import progress
from lessons_lib.course import LESSONS


class Task:
    # A lesson can be finished without its spare tasks.
    spare = False

    @property
    def wording(self) -> str:
        raise NotImplementedError

    @cached_property
    def key(self) -> str:
        """Such as "05/raising_it". Empty for a teacher's own task, which is not remembered."""
        loaded = (number for number in LESSONS if _module(number) in sys.modules)
        return next((key for n in loaded for key, task in tasks(n).items() if task is self), "")

    def recall(self) -> progress.Entry:
        """What was kept, unless the task has been reworded since."""
        entry = progress.read(self.key) if self.key else {}
        return entry if entry.get("asked") == self.fingerprint else {}

    def keep(self, **facts: Any) -> None:
        """With no facts, forget it. The fact `done` is what counts as progress."""
        if self.key:
            progress.write(self.key, facts and {"asked": self.fingerprint, **facts})

    def joined(self, here: progress.Entry, there: progress.Entry) -> progress.Entry:
        """Prefer the entry for the present wording, then one that is done, then `here`."""
        return max(
            here,
            there,
            key=lambda e: (e.get("asked") == self.fingerprint, bool(e.get("done")), bool(e)),
        )

    @property
    def fingerprint(self) -> str:
        return f"{zlib.crc32(self.wording.encode()):08x}"


def tasks(lesson: str) -> dict[str, Task]:
    """A lesson's tasks by key. Those in a list are numbered from 1: "05/at_the_desk-1"."""
    found: dict[str, object] = {}
    for name, value in vars(practice_of(lesson)).items():
        if name.startswith("_"):
            continue
        if isinstance(value, list):
            found |= {f"{lesson}/{name}-{n}": each for n, each in enumerate(value, start=1)}
        else:
            found[f"{lesson}/{name}"] = value
    return {key: task for key, task in found.items() if isinstance(task, Task)}


def practice_of(lesson: str) -> ModuleType:
    return import_module(_module(lesson))


def _module(lesson: str) -> str:
    return f"lessons_lib.practice.lesson{lesson}"
