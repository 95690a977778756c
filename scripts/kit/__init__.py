"""The workshop kit: slides, handouts and keys, made from the course's own questions and views."""

from scripts.kit.pages import build
from scripts.kit.saving import KitError

__all__ = ["KitError", "build"]
