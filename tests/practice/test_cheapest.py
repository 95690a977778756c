"""A choice has no calculation to check, so this works lesson 06's tables from what they show."""

import re

import pytest

from lessons_lib.practice import lesson06


@pytest.mark.parametrize("name", ["cheapest_threshold", "review_threshold"])
def test_the_right_threshold_is_the_one_cheapest_that_fits(name):
    for question in map(getattr(lesson06, name).version, range(100)):
        miss, alarm, *limit = map(int, re.findall(r"\d+", question.text))
        columns = zip(*(map(int, row[1:]) for row in question.table.rows), strict=True)
        costs = {
            cut: misses * miss + alarms * alarm
            for cut, (misses, alarms, *flags) in zip(question.choices, columns, strict=True)
            if not limit or flags[0] <= limit[0]
        }
        assert costs.pop(question.right_answer) < min(costs.values())
