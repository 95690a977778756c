"""One simulation for every test that needs many cases."""

from functools import cache

from benchmarks.desk import simulate
from lessons_lib.desk.vendors import FLAWED, SOUND

KINDS = {kind.name: kind for kind in (SOUND, *FLAWED)}
simulation = cache(simulate)


def cases(kind=None):
    return [case for case in simulation().cases if kind in (None, case.kind.name)]


def is_worth_buying(case):
    return case.bills.min() < case.workplace.bill_today
