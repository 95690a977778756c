"""The course's explorers and the report, on a file that the learner chooses."""

from lessons_lib.explorers.own_file.panel import OwnFile


def own_file() -> OwnFile:
    """Choose a file and its columns, with no code. A sample is loaded to begin with."""
    return OwnFile()


__all__ = ["OwnFile", "own_file"]
