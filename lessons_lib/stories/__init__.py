"""The situations that the lessons explore."""

from lessons_lib.stories.invented import (
    Fallout,
    calibrated_desk,
    call_centre,
    inbox,
    service_desk,
)
from lessons_lib.stories.story import Story

__all__ = ["Fallout", "Story", "calibrated_desk", "call_centre", "inbox", "service_desk"]
