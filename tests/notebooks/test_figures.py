"""Figures quoted in the lessons agree with the code."""

import re
from functools import cache

import pytest

from lessons_lib.explorers import Explorer
from lessons_lib.practice.questions import Question
from scripts.course import LESSONS, prose, shown
from tests.notebooks import figures_core, figures_further

FIGURE = re.compile(r"\d[\d,.]*%|\d[\d,]* (?:out )?of (?:the |your )?\d+(?:,\d{3})*")

every_lesson = pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)


@cache
def phrases(path):
    number = path.name[:2]
    return figures_core.PHRASES.get(number) or figures_further.PHRASES[number]()


@every_lesson
def test_each_worked_out_phrase_stands_in_the_lesson(path):
    texts = [prose(path)]
    texts += [f"{question.text} {question.solution}" for question in shown(path, Question)]
    texts += [f"{c.task} {c.lesson}" for e in shown(path, Explorer) for c in e.challenges]
    assert [phrase for phrase in phrases(path) if phrase not in " ".join(texts)] == []


@every_lesson
def test_no_share_in_the_prose_goes_unchecked(path):
    checked = set(FIGURE.findall(" ".join(phrases(path))))
    assert set(FIGURE.findall(prose(path))) - checked == set()
