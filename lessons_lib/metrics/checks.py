"""Checks on single numbers, with errors that a learner can act on."""

import math
from numbers import Real


def number(value: object, name: str) -> float:
    if isinstance(value, bool) or not isinstance(value, Real):
        raise TypeError(f"{name} must be a number, but it is {value!r}.")
    if math.isnan(value):
        raise ValueError(f"{name} must be a number, but it is missing (nan).")
    return float(value)


def count(value: object, name: str) -> int:
    """A Python int, which cannot overflow as numpy's integers do."""
    amount = number(value, name)
    if amount < 0:
        raise ValueError(f"{name} counts cases, so it cannot be negative, but it is {value}.")
    if not amount.is_integer():
        raise ValueError(f"{name} counts cases, so it must be a whole number, but it is {value}.")
    return int(amount)


def price(value: object, name: str) -> float:
    amount = number(value, name)
    if amount < 0:
        raise ValueError(f"{name} cannot be negative, but it is {value}. Use 0 if it is free.")
    if math.isinf(amount):
        raise ValueError(f"{name} cannot be infinite. Use a large number instead.")
    return amount


def share(value: object, name: str) -> float:
    amount = number(value, name)
    if not 0 <= amount <= 1:
        raise ValueError(f"{name} must lie between 0 and 1 (80% is 0.8), but it is {value}.")
    return amount


def open_share(value: object, name: str) -> float:
    amount = number(value, name)
    if not 0 < amount < 1:
        raise ValueError(f"{name} must be above 0 and below 1 (95% is 0.95), but it is {value}.")
    return amount


def part_of(part: object, part_name: str, whole: object, whole_name: str) -> tuple[int, int]:
    """Two counts, the first of which is some of the second."""
    some, total = count(part, part_name), count(whole, whole_name)
    if some > total:
        raise ValueError(f"{part_name} ({some:,}) cannot be more than {whole_name} ({total:,}).")
    return some, total
