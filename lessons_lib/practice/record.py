"""A learner's first tries, and what they show. docs/progress.md gives the format.

Entries may come from anyone's file, so whatever is not as it should be is skipped.
"""

import re
import time
from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import takewhile
from typing import Any, NamedTuple

from lessons_lib.cards.progress import Entry

ID = re.compile(r"[a-z0-9-]{1,40}")
SEEDS = range(2**31)
LATEST_KEPT = 12
# Among three options, a guess is right one time in 3, and three guesses one time in 27.
PICKS_IN_A_ROW = 3

_TIMES = range(2**53)


class Try(NamedTuple):
    """The first try at one version of a question. Seed 0 is the lesson's own version.

    `unproven` marks a right pick among options that could still be a lucky guess.
    """

    key: str
    skill: str
    seed: int
    at: int
    result: str
    slip: str = ""
    unproven: bool = False

    @property
    def earns(self) -> bool:
        return self.result == "right" and self.seed != 0 and not self.unproven


def tries_in(entries: Mapping[str, Entry]) -> list[Try]:
    """Oldest first."""
    found = (each for key, entry in entries.items() for each in _tries_of(key, entry))
    return sorted(found, key=lambda each: each.at)


def earned(tries: Iterable[Try]) -> set[str]:
    """The ids of the skills that were right at the first try on new numbers."""
    return {each.skill for each in tries if each.earns}


def run_of(tries: Iterable[Try]) -> int:
    """How many of the latest tries on new numbers were right in a row."""
    latest_first = reversed([each.result for each in tries if each.seed])
    return len(list(takewhile("right".__eq__, latest_first)))


def recurring(tries: Iterable[Try]) -> dict[str, list[Try]]:
    """Slips made more than once, and not yet followed by an earning try at the same skill."""
    made: dict[str, list[Try]] = defaultdict(list)
    last_earned: dict[str, int] = {}
    for each in tries:
        if each.slip:
            made[each.slip].append(each)
        elif each.earns:
            last_earned[each.skill] = each.at
    return {
        slip: times
        for slip, times in made.items()
        if len(times) > 1 and times[-1].at > last_earned.get(times[-1].skill, -1)
    }


def as_stored(skill: str, tries: Iterable[Try]) -> Entry:
    """An entry's fields for these tries at one question. Their size has a limit."""
    firsts = _firsts(tries)
    kept = {
        *firsts[:1],
        *[each for each in firsts if each.seed == 0],
        *[each for each in firsts if each.earns][:1],
        *firsts[-LATEST_KEPT:],
    }
    stored = [
        {"seed": each.seed, "at": each.at, "result": each.result}
        | ({"slip": each.slip} if each.slip else {})
        | ({"unproven": True} if each.unproven else {})
        for each in firsts
        if each in kept
    ]
    return {"skill": skill, "tries": stored} if stored else {}


def time_after(tries: Iterable[Try]) -> int:
    """Now, in milliseconds, but never before these tries, even if the clock has been put back."""
    now = time.time_ns() // 1_000_000
    return min(max([now, *(each.at + 1 for each in tries)]), _TIMES[-1])


def is_seed(value: object) -> bool:
    return type(value) is int and value in SEEDS


def _tries_of(key: str, entry: Entry) -> list[Try]:
    skill, tries = _id(entry.get("skill")), entry.get("tries")
    if not skill or not isinstance(tries, list):
        return []
    return _firsts(
        Try(key, skill, each["seed"], each["at"], each["result"], _slip(each), "unproven" in each)
        for each in tries
        if isinstance(each, dict)
        and is_seed(each.get("seed"))
        and type(each.get("at")) is int
        and each["at"] in _TIMES
        and each.get("result") in ("right", "wrong", "shown")
    )


def _firsts(tries: Iterable[Try]) -> list[Try]:
    by_seed: dict[int, Try] = {}
    for each in sorted(tries, key=lambda each: each.at):
        by_seed.setdefault(each.seed, each)
    return list(by_seed.values())


def _slip(stored: dict[str, Any]) -> str:
    return _id(stored.get("slip")) if stored["result"] == "wrong" else ""


def _id(value: object) -> str:
    return value if isinstance(value, str) and ID.fullmatch(value) else ""
