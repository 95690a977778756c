"""The answers are read as a player reads them, and held against each other."""

import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lessons_lib import ConfusionMatrix, wilson_interval
from lessons_lib.desk.answers import OWN_TEST, QUESTIONS, WEEK, answer, days_left, may_ask
from lessons_lib.desk.vendors import LABELS_A_DAY, LAST_CASE, deal
from lessons_lib.desk.worksheet import Worksheet
from tests.desk.dealt import KINDS, cases


def numbers(case, question, asked=()):
    found = re.findall(r"(\d[\d,]*(?:\.\d+)?)(%?)", answer(case, question, asked))
    return [float(digits.replace(",", "")) / (100 if sign else 1) for digits, sign in found]


def near(*shares):
    # "under 0.1%" and "over 99.9%" are a little coarser than the other shares.
    return pytest.approx(list(shares), abs=0.00101)


@settings(max_examples=120, deadline=None, derandomize=True)
@given(st.integers(1, LAST_CASE))
def test_every_answer_follows_from_the_four_counts(number):
    case = deal(number)
    tp, fn, fp, tn = map(int, numbers(case, 1))
    m = ConfusionMatrix(tp=tp, fn=fn, fp=fp, tn=tn)

    assert abs(100 * case.brochure.metric.of(m) - case.brochure.figure) <= 0.5 + 1e-9
    assert numbers(case, 2) == near(m.negatives / m.total, m.accuracy)
    assert numbers(case, 3)[:1] == near(m.recall)
    at_factory, _, lower_down, _ = numbers(case, 4)
    assert [at_factory] == near(m.recall)
    assert lower_down >= at_factory
    assert numbers(case, 5) == near(m.prevalence, m.false_alarm_rate)
    assert numbers(case, 6) == near(m.positives, m.total, 0.95, *wilson_interval(tp, m.positives))
    if passed_over := numbers(case, 8):
        declined, everything, declined_positives, all_positives = passed_over
        assert (everything - declined, all_positives - declined_positives) == (m.total, m.positives)
    groups = re.findall(r"(\d+) of (\d+) \(", answer(case, 9, ()))
    assert np.sum(np.array(groups, int), axis=0).tolist() == [tp, m.positives]


@settings(max_examples=30, deadline=None, derandomize=True)
@given(st.integers(1, LAST_CASE))
def test_another_day_of_labels_keeps_those_already_made(number):
    case = deal(number)
    for days in range(1, WEEK + 1):
        added = case.labelled(days).table - case.labelled(days - 1).table
        assert added.min() >= 0
        assert added.sum() == LABELS_A_DAY
    assert answer(case, OWN_TEST, (10, 3, 10)) == answer(case, OWN_TEST, (7, 10, 10))


def test_the_week_is_too_short_for_everything():
    assert sum(question.days for question in QUESTIONS.values()) > 2 * WEEK
    assert days_left((4, 3, 7)) == 1
    assert [n for n in range(12) if may_ask(n, (1, 3, 7, 10))] == [2, 5, 6, 8, 9, 10]
    assert not any(may_ask(n, (4, 10, 10, 10)) for n in QUESTIONS)


@pytest.mark.parametrize(
    ("kind", "question", "sign"),
    [
        ("unseen misses", 3, "complained"),
        ("noisy labels", 3, "in a hurry"),
        ("balanced test", 5, r"^[45]\d"),
        ("tiny sample", 6, r"^[12]?\d, among"),
        ("leak", 7, "used for both"),
        ("abstaining", 8, "It skipped"),
        ("failed group", 9, r"was \d(\.\d)?% of our test"),
    ],
)
def test_the_question_named_in_the_debrief_shows_that_flaw_and_no_other(kind, question, sign):
    assert KINDS[kind].questions[0] == question
    showing = [case for case in cases() if re.search(sign, answer(case, question, ()))]
    assert showing == cases(kind)


def recall_error(kind, asked):
    """How far the worksheet overstates recall at the factory threshold, on average."""
    sheets = (Worksheet(case, asked) for case in cases(kind))
    return np.mean([sheet.theirs.rates[0, 50] - sheet.case.true_recall for sheet in sheets])


@pytest.mark.parametrize("kind", ["sound", "rare class", "timid threshold", "balanced test"])
def test_a_fair_test_agrees_with_the_hidden_model(kind):
    assert abs(recall_error(kind, (1,))) < 0.02


@pytest.mark.parametrize(("kind", "question"), [("abstaining", 8), ("failed group", 9)])
def test_the_worksheet_corrects_their_test_only_once_you_have_asked(kind, question):
    others = tuple({3, 7, 8, 9} - {question})
    assert recall_error(kind, (1, *others)) > 0.15
    assert abs(recall_error(kind, (1, question))) < 0.03


def test_the_worksheet_holds_only_what_was_asked_for():
    case = deal(2)
    assert Worksheet(case, (2, 3, 6, 7, 8)).theirs is None
    assert Worksheet(case, (1, 4)).yours is None
    for asked, known in {(1,): 1, (3, 5): 1, (4,): 101}.items():
        assert np.isfinite(Worksheet(case, asked).theirs.bills).sum() == known


def test_a_test_with_no_positive_case_gives_no_estimate():
    case = next(case for case in cases() if not case.labelled(1).at().positives)
    assert "undefined" in answer(case, OWN_TEST, (10,))
    assert Worksheet(case, (10,)).yours is None


@pytest.mark.parametrize("days", [2, 5])
def test_the_interval_holds_the_true_bill_about_95_times_in_100(days):
    held = []
    for case in cases()[:250]:
        if interval := Worksheet(case, (10,) * days).interval:
            held.append((interval[0] <= case.bills) & (case.bills <= interval[1]))
    assert all(0.92 < np.mean(held, axis=0)[stop] < 0.99 for stop in (30, 50, 70))
