"""A class, as its learners' progress files describe it."""

import hashlib
import json
from collections import Counter
from dataclasses import dataclass

from lessons_lib.cards import progress_file
from lessons_lib.cards.progress import Entry
from lessons_lib.classroom.quiz_card import LONGEST_NAME
from lessons_lib.classroom.quizzes import QUIZZES
from lessons_lib.practice import record

MOST_FILES = 2_000


@dataclass(frozen=True)
class Learner:
    """`first_tries` says, for each skill that they tried, whether the very first try was right.

    `quizzes` has the marks of those that were handed in. `work` counts all their answers.
    """

    file: str
    name: str
    first_tries: dict[str, bool]
    earned: set[str]
    slips: set[str]
    quizzes: dict[str, list[bool]]
    work: int


class Room:
    """Of two files from one learner, the one with more in it counts."""

    def __init__(self) -> None:
        self.left_out: list[tuple[str, str]] = []
        self._by_id: dict[str, Learner] = {}

    @property
    def learners(self) -> list[Learner]:
        return sorted(self._by_id.values(), key=lambda learner: (learner.name, learner.file))

    @property
    def files(self) -> int:
        return len(self._by_id) + len(self.left_out)

    def add(self, file: str, content: bytes) -> None:
        file = _printable(file)
        if why := _holds_others(content):
            self.left_out.append((file, why))
            return
        try:
            entries, damaged = progress_file.loads(content)
        except progress_file.ProgressFileError as error:
            self.left_out.append((file, str(error)))
            return
        learner = _learner(file, entries)
        if damaged or not learner.work:
            self.left_out.append((file, "It is damaged." if damaged else "It holds no answers."))
            return
        own_id = entries.get("learner", {}).get("id")
        identity = str(own_id) if own_id else _checksum(entries)
        if rival := self._by_id.get(identity):
            less, learner = sorted((learner, rival), key=lambda each: each.work)
            self.left_out.append((less.file, f"It is from the same learner as “{learner.file}”."))
        self._by_id[identity] = learner

    def slips(self) -> Counter[str]:
        """How many learners made each."""
        return Counter(slip for learner in self.learners for slip in sorted(learner.slips))

    def paired(self) -> list[tuple[list[bool], list[bool]]]:
        """The marks before and after, of those who handed in both quizzes."""
        both = (learner.quizzes for learner in self.learners if len(learner.quizzes) == 2)
        return [(quizzes["before"], quizzes["after"]) for quizzes in both]


def _holds_others(content: bytes) -> str:
    """What to say about the folder or zip file in which a learning platform hands over the rest."""
    if content.startswith(b"PK"):
        return "It looks like a zip file. Unpack it, and use the files in it."
    return "" if content else "It is empty. If it is a folder, choose the files in it."


def _learner(file: str, entries: dict[str, Entry]) -> Learner:
    tries = record.tries_in(entries)
    quizzes = {}
    for when, items in QUIZZES.items():
        marks = entries.get(f"quiz/{when}", {}).get("marks")
        if isinstance(marks, list) and list(map(type, marks)) == [bool] * len(items):
            quizzes[when] = marks
    return Learner(
        file=file,
        name=_printable(str(entries.get("learner", {}).get("name", ""))[:LONGEST_NAME]),
        first_tries={each.skill: each.result == "right" for each in reversed(tries)},
        earned=record.earned(tries),
        slips={each.slip for each in tries if each.slip},
        quizzes=quizzes,
        work=len(tries) + sum(map(len, quizzes.values())),
    )


def _checksum(entries: dict[str, Entry]) -> str:
    return hashlib.sha256(json.dumps(entries, sort_keys=True).encode()).hexdigest()


def _printable(text: str) -> str:
    """A control character in a name could act as a command in the teacher's terminal."""
    return "".join(letter if letter.isprintable() else " " for letter in text).strip()
