"""A learner who reads only the form of the options does no better than by guessing."""

import re

import pytest

from lessons_lib.course import PARTS
from lessons_lib.practice import catalogue
from lessons_lib.practice.questions import Choice

CHOICES = {key: q for key, q in catalogue.questions().items() if isinstance(q, Choice)}
HEDGE = re.compile(
    r"\b(could|might|may|depends?|perhaps|probably|possibly|likely|roughly|sometimes|usually"
    r"|not necessarily|cannot (say|tell))\b",
    re.IGNORECASE,
)


def with_length(best, options):
    length = best(len(option.text) for option in options)
    return [option for option in options if len(option.text) == length]


# Each narrows the options down, and then guesses among those left.
HABITS = {
    "longest": lambda options: with_length(max, options),
    "shortest": lambda options: with_length(min, options),
    "hedged": lambda options: [each for each in options if HEDGE.search(each.text)] or options,
    "first": lambda options: options[:1],
    "middle": lambda options: options[1:-1],
    "last": lambda options: options[-1:],
}


def habits_that_pay(questions, limit):
    def score(habit):
        picks = [habit(question.options) for question in questions]
        return sum(sum(each.right for each in left) / len(left) for left in picks) / len(picks)

    return {name: score(habit) for name, habit in HABITS.items() if score(habit) >= limit}


@pytest.mark.parametrize("key", CHOICES)
def test_the_right_option_does_not_stand_out(key):
    for seed in range(20):
        question = CHOICES[key].version(seed)
        right = question.right_answer
        wrong = [text for text, *_ in question.wrong_answers]
        assert not HEDGE.search(right) or any(map(HEDGE.search, wrong)), right
        longest = max(map(len, wrong))
        assert len(right) <= max(1.25 * longest, longest + 10), right


def part_of(key):
    return max(first for first in PARTS if first <= key)


@pytest.mark.parametrize("part", sorted(set(map(part_of, CHOICES))))
def test_no_habit_gets_half_of_a_part_right(part):
    asked = [question for key, question in CHOICES.items() if part_of(key) == part]
    assert habits_that_pay(asked, 0.5) == {}


@pytest.mark.parametrize("key", [key for key, question in CHOICES.items() if question.another])
def test_no_habit_earns_a_skill(key):
    assert habits_that_pay([CHOICES[key].version(seed) for seed in range(1, 121)], 0.55) == {}
