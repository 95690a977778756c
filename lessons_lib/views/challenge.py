"""A goal to reach in an explorer."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Challenge:
    """`is_met` gets the explorer's state. The `lesson` appears once the goal is met."""

    task: str
    is_met: Callable[[Any], bool]
    lesson: str
