"""Read a typed answer as a number. The text is matched against patterns, never evaluated."""

import math
import re
from dataclasses import dataclass

_NUMBER = r"(?:\d+(?:[.,]\d+)*|[.,]\d+)"
_SUM = rf"{_NUMBER}(?:\+{_NUMBER})*"
_TERM = rf"(?:{_NUMBER}|\({_SUM}\))"
_FRACTION = re.compile(rf"({_TERM})(?:/|÷|(?:out)?of(?:the)?|in)({_TERM})")
_UNBRACKETED = re.compile(rf"(?=.*\+)\(?{_SUM}\)?[/÷]\(?{_SUM}\)?")
_PLAIN = re.compile(rf"[$£€]?([-−]?)[$£€]?({_NUMBER})(%|percent)?[$£€]?")
_THOUSANDS = re.compile(r"[1-9]\d{0,2}([.,])\d{3}(?:\1\d{3})*(?:(?!\1)[.,](\d+))?")
_LONGEST = 60


class UnreadableError(ValueError):
    """The text is no answer at all, which is not the same as a wrong one."""


@dataclass(frozen=True)
class Reading:
    """A value, and the size of the last digit that was typed; 0 for a fraction."""

    value: float
    last_digit: float = 0

    def is_rounding_of(self, target: float, coarsest: float) -> bool:
        """Rounded or cut short. A round number like 0.7 is taken to mean 0.70."""
        if not self.last_digit:
            return abs(target - self.value) < coarsest / 2
        digit = min(self.last_digit, coarsest)
        slack = 1e-9 * max(1, abs(target))
        short_by = target - self.value if target >= 0 else self.value - target
        return -digit / 2 - slack <= short_by <= max(digit - slack, slack)


def readings(text: str, *, share: bool, unit: str = "") -> list[Reading]:
    """Everything the text may mean: 1,200 has two readings, and so has 71.4 for a share."""
    compact = re.sub(r"\s", "", text).lower().removeprefix("=").removesuffix(".")
    compact = re.sub(r"^(?:about|around|roughly|approx(?:imately|\.)?|[~≈])", "", compact)
    for name in (unit, unit.removesuffix("s")):
        compact = compact.removesuffix(name.replace(" ", ""))
    if not compact:
        raise UnreadableError("Type an answer first.")
    if len(compact) <= _LONGEST:
        if fraction := _FRACTION.fullmatch(compact):
            return [_divided(*fraction.groups())]
        if _UNBRACKETED.fullmatch(compact):
            raise UnreadableError(
                "Brackets are missing. Division comes before addition, so 3/3+2 is 3, while "
                "3/(3+2) is 0.6. Put brackets round each sum."
            )
        if plain := _PLAIN.fullmatch(compact):
            sign, digits, percent = plain.groups()
            found = [Reading(-r.value, r.last_digit) if sign else r for r in _numbers(digits)]
            hundredths = [Reading(r.value / 100, r.last_digit / 100) for r in found]
            if percent and not share:
                raise UnreadableError("This asks for an amount, not a percentage.")
            if found:
                return hundredths if percent else found + hundredths if share else found
    examples = "45%, 0.45 or 9/20" if share else "45"
    raise UnreadableError(f"That does not read as a number. Type just one, such as {examples}.")


def _numbers(digits: str) -> list[Reading]:
    """The readings of digits with commas or points, the English one first."""
    found = []
    decimals = re.split(r"[.,]", digits)[1:]
    if len(decimals) <= 1:
        found.append(Reading(float(digits.replace(",", ".")), 10.0 ** -len("".join(decimals))))
    if grouped := _THOUSANDS.fullmatch(digits):
        value = float(digits.replace(grouped[1], "").replace(",", "."))
        reading = Reading(value, 10.0 ** -len(grouped[2] or ""))
        found.insert(0 if grouped[1] == "," else len(found), reading)
    return found


def _divided(top: str, bottom: str) -> Reading:
    def added(term: str) -> float:
        parts = [_numbers(part) for part in term.strip("()").split("+")]
        if not all(parts):
            raise UnreadableError("One of those numbers has a point or comma out of place.")
        return math.fsum(part[0].value for part in parts)

    if not added(bottom):
        raise UnreadableError("That divides by zero, so it has no value.")
    return Reading(added(top) / added(bottom))
