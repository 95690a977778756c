"""A calculator's inputs. Each keeps what was typed, and reads it exactly or refuses in words."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from lessons_lib import numerals
from lessons_lib.cards.controls import ANY_AMOUNT
from lessons_lib.metrics import Cell

_PART_OF_WHOLE = re.compile(r"(.+?)(?:/|in every|in|out of|of|per)(.+)")
_LONGEST_NUMBER = 40


class CannotUseError(ValueError):
    """Why the learner's numbers give no answer, in words meant for the learner."""


@dataclass
class Field:
    """`read` turns `text` into a value. A choice keeps the name of its option as its text."""

    label: str
    text: str
    read: Callable[[str], Any]
    hint: str = ""
    kind: Literal["count", "share", "table", "choice"] = "share"
    options: Mapping[str, Any] = field(default_factory=dict)
    cell: Cell | None = None

    @property
    def refusal(self) -> str:
        """An empty field is not wrong, only unfinished."""
        try:
            if self.text:
                self.read(self.text)
        except CannotUseError as error:
            return str(error)
        return ""


def count(label: str, text: str, hint: str = "", cell: Cell | None = None) -> Field:
    return Field(label, text, read_count, hint, "count", cell=cell)


def share(label: str, text: str, hint: str = "") -> Field:
    return Field(label, text, read_share, hint)


def choice(label: str, options: Mapping[str, Any], hint: str = "") -> Field:
    """It starts with nothing chosen, so that the learner has to say."""
    return Field(label, "", options.__getitem__, hint, "choice", options)


def read_count(text: str) -> int:
    value = numerals.as_count(text)
    if value is None or not value.is_integer() or not 0 <= value <= ANY_AMOUNT:
        raise CannotUseError(f"Type a whole number of cases, from 0 to {ANY_AMOUNT:,}.")
    return int(value)


def read_share(text: str) -> float:
    """5%, 5 or "1 in 20". A bare 0.5 is refused: it may mean a half, or half of one percent."""
    text = re.sub(r"per ?cent$", "%", text.lower())
    if len(text) <= _LONGEST_NUMBER and (parts := _PART_OF_WHOLE.fullmatch(text)):
        part, whole = map(numerals.as_count, parts.groups())
        values = [part / whole] if part is not None and whole and whole > 0 else []
    else:
        spellings = dict.fromkeys([text, text.removesuffix("%") + "%"])
        values = [reading.value for each in spellings for reading in numerals.readings(each)]
    if not values:
        raise CannotUseError("Type a share, such as 5% or 1 in 20.")
    fits = sorted({abs(value) for value in values if 0 <= value <= 1})
    if not fits:
        raise CannotUseError("A share lies between 0% and 100%.")
    if len(fits) > 1:
        raise CannotUseError(
            f"That could mean {100 * fits[-1]:.12g}% or {100 * fits[0]:.12g}%. "
            "Type the one you mean, with the % sign."
        )
    return fits[0]
