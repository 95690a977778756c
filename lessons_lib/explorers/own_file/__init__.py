"""The course's explorers and the report, on a file that the learner chooses."""


def own_file() -> None:
    """Not yet rebuilt as a card."""
