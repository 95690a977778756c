"""Read a typed answer: a number, or a calculation. The text is never run as code."""

import ast
import math
import operator
import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass

from lessons_lib import numerals

LONGEST = 200

NUMBER = re.compile(r"(?:\d+|(?=[.,]\d))(?:[.,'’]\d+| \d{3}(?!\d))*(?: ?%)?")

# "20 of 20 + 8" means 20 of all 28, so "of" becomes the sign that Python applies last.
_SIGNS = {
    **{sign: sign for sign in ("+", "-", "*", "**", "/", "(", ")", "sqrt")},
    **{"−": "-", "–": "-", "×": "*", "x": "*", "·": "*", "÷": "/", "⁄": "/", "^": "**"},
    **{":": "/", "√": "sqrt", "of": "|", "in": "|"},
}
_TOKEN = re.compile(rf"{NUMBER.pattern}|[a-z]+|\*\*|\S")
_OPERATIONS: dict[type, Callable[[float, float], float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.BitOr: operator.truediv,
    ast.Pow: math.pow,
}
_FILLERS = {"about", "around", "roughly", "approximately", "out", "the", "~", "≈", "$", "£", "€"}


class UnreadableError(ValueError):
    """The text is no answer at all, which is not the same as a wrong one."""


@dataclass(frozen=True)
class Reading:
    """A value, and how finely it was given.

    `last_digit` is the size of a number's last digit. A calculation has none, and is `exact`
    if it holds only whole numbers, since nothing in it can have been rounded.
    """

    value: float
    last_digit: float = 0
    exact: bool = False

    def is_rounding_of(self, target: float, coarsest: float) -> bool:
        """A round number is not taken to be coarser than `coarsest`: 0.7 means 0.70."""
        slack = 1e-9 * max(1, abs(target))
        short_by = target - self.value if target >= 0 else self.value - target
        if self.exact or not self.value:
            return abs(short_by) <= slack
        digit = min(self.last_digit or coarsest, coarsest)
        # Accept 71 for 71.9, but not 1 for 1.9: only longer numbers may be cut short.
        may_be_cut = self.last_digit and abs(self.value) >= 10 * digit - slack
        most = digit - slack if may_be_cut else digit / 2 + slack
        return -digit / 2 - slack <= short_by <= max(most, slack)


def readings(text: str, *, unit: str = "") -> list[Reading]:
    """Everything the text may mean. With no `unit` it is a share, so 71.4 may be 71.4%."""
    tokens = _tokens(text, unit)
    if not tokens:
        raise UnreadableError("Type an answer first.")
    if len(tokens) == 2 and tokens[0] == "-":
        tokens = ["".join(tokens)]
    if len(tokens) > 1:
        found = _calculated(tokens)
        in_percent = [reading for reading in found if reading.value > 1]
    else:
        found = [Reading(*reading) for reading in numerals.readings(tokens[0])]
        in_percent = [] if "%" in tokens[0] else found
        if found and unit and "%" in tokens[0]:
            raise UnreadableError(f"This asks for a number of {unit}, not a percentage.")
    if not found:
        raise UnreadableError(
            "That does not read as a number. Type one number, or a calculation with "
            "+, -, *, / and brackets."
        )
    hundredths = [Reading(r.value / 100, r.last_digit / 100, r.exact) for r in in_percent]
    return found if unit else found + hundredths


def with_brackets(text: str) -> list[Reading]:
    """What a division would mean with brackets round its top and its bottom."""
    tokens = _tokens(text, "")
    if tokens.count("/") != 1:
        return []
    cut = tokens.index("/")
    try:
        return _calculated(["(", *tokens[:cut], ")", "/", "(", *tokens[cut + 1 :], ")"])
    except UnreadableError:
        return []


def _tokens(text: str, unit: str) -> list[str]:
    if len(text) > LONGEST:
        raise UnreadableError("That is too long. Type one number, or a short calculation.")
    text = unicodedata.normalize("NFKC", text).lower().strip().removesuffix(".")
    # Of "20/28 = 71%", the answer is the last part.
    text = re.sub(r"per ?cent", "%", text.strip("= ").rpartition("=")[2])
    # Turkish puts the sign first.
    text = re.sub(r"^\s*%\s*([\d.,]+)$", r"\1%", text)
    # "5% of 200" multiplies, where "5 of 200" divides.
    text = re.sub(r"%\s*of\b", "% *", text)
    nouns = unit.lower().split()
    skipped = _FILLERS | {*nouns, *(noun.removesuffix("s") for noun in nouns)}
    return [_SIGNS.get(token, token) for token in _TOKEN.findall(text) if token not in skipped]


def _calculated(tokens: list[str]) -> list[Reading]:
    """One reading for each decimal mark with which all of its numbers can be read."""
    found = []
    for mark in numerals.DECIMAL_MARKS:
        numbers = {t: numerals.read_with(t, mark) for t in tokens if t not in _SIGNS.values()}
        known = {token: number for token, number in numbers.items() if number}
        if len(known) < len(numbers):
            continue
        source = " ".join(repr(known[token].value) if token in known else token for token in tokens)
        try:
            value = _value(ast.parse(source, mode="eval").body)
        except ZeroDivisionError:
            raise UnreadableError("That divides by zero, so it has no value.") from None
        except (SyntaxError, ValueError, OverflowError):
            continue
        if math.isfinite(value):
            found.append(Reading(value, exact=all(n.last_digit >= 1 for n in known.values())))
    return list(dict.fromkeys(found))


def _value(node: ast.expr) -> float:
    match node:
        case ast.Constant(float(value)):
            return value
        case ast.UnaryOp(ast.USub(), operand):
            return -_value(operand)
        case ast.BinOp(left, sign, right) if type(sign) in _OPERATIONS:
            return _OPERATIONS[type(sign)](_value(left), _value(right))
        case ast.Call(ast.Name("sqrt"), [inside], []):
            return math.sqrt(_value(inside))
    raise ValueError("Not arithmetic.")
