"""The rule that keeps a case's own words, and a person's name, off the page."""

FEWEST_CASES = 5
LONGEST_NAME = 60


def may_be_named(name: str, cases: int) -> bool:
    return cases >= FEWEST_CASES and len(name) <= LONGEST_NAME
