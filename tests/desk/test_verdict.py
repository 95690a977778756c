import numpy as np
import pytest
from scipy.stats import binom

from benchmarks.desk import ALL_KNOWING, BUYERS, Seat
from lessons_lib.desk.vendors import deal
from lessons_lib.desk.verdict import Verdict
from tests.desk.dealt import KINDS, cases, simulation


@pytest.mark.parametrize("load", [0, 0.5, 0.95, 1, 1.05, 3])
def test_the_average_month_agrees_with_the_exact_sum(load):
    work = deal(1).workplace
    flags = load * work.capacity
    recall = min(1, flags / 3 / work.positives)
    right = recall * work.positives
    counts = np.arange(work.volume + 1)
    opened = binom.pmf(counts, work.volume, flags / work.volume) @ np.minimum(counts, work.capacity)
    month = work.average_month(recall, (flags - right) / work.negatives)
    assert month.tp + month.fp == pytest.approx(opened, abs=0.1)
    assert month.tp * flags == pytest.approx(right * opened, rel=0.001)


@pytest.mark.parametrize("threshold", [None, 0.2, 0.5])
def test_luck_evens_out(threshold):
    verdicts = [Verdict(case, (), threshold) for case in cases()]
    luck = np.array([verdict.luck / verdict.bill_at(None) for verdict in verdicts])
    assert luck.std() > 0.03
    assert abs(luck.mean()) < 3 * luck.std() / np.sqrt(len(luck))


@pytest.mark.parametrize(
    ("number", "asked", "threshold", "headline"),
    [
        (1, (8,), None, "A good decision."),
        (1, (), None, "A good guess."),
        (1, (4,), 0.31, "Your rule was cheaper."),
        (2, (4,), 0.5, "A good decision."),
        (2, (4,), None, "This one was worth buying."),
        (3, (4,), 0.5, "Worth buying, but at another threshold."),
        (16, (7,), None, "A close call."),
        (26, (4,), 0.44, "A close call."),
    ],
)
def test_the_headline_goes_by_the_average_bill(number, asked, threshold, headline):
    assert Verdict(deal(number), asked, threshold).headline == headline


def test_the_best_choice_is_never_beaten_and_never_blamed():
    for case in cases()[:200]:
        best = Verdict(case, (1,), Verdict(case, (), None).best)
        assert best.headline == "A good decision."
        assert best.saving == max(0, *(best.saving_at(n / 100) for n in range(101)))


def test_a_threshold_between_two_scores_flags_the_same_as_the_higher():
    verdict = Verdict(deal(3), (), None)
    assert verdict.bill_at(0.401) == verdict.bill_at(0.41) != verdict.bill_at(0.4)


@pytest.mark.parametrize("kind", KINDS)
def test_each_catch_is_told_and_credited_only_to_those_who_asked(kind):
    case, questions = cases(kind)[0], KINDS[kind].questions
    blind = Verdict(case, (10,), None)
    assert blind.catch.endswith(".")
    assert "undefined" not in blind.catch
    assert not blind.saw_the_catch
    assert blind.telling_question == (questions[0] if questions else None)
    assert all(Verdict(case, (10, question), None).saw_the_catch for question in questions)


def test_a_buyer_is_told_when_their_own_labels_misled_them():
    # One day's labels make case 1 look like a saving at 0.31, and like a loss at 0.70.
    assert Verdict(deal(1), (10,), 0.31).misled_by_labels
    assert not Verdict(deal(1), (10,), 0.7).misled_by_labels
    assert not Verdict(deal(1), (4,), 0.31).misled_by_labels


@pytest.mark.parametrize("rival", sorted(BUYERS.keys() - {"Follow the course"}))
def test_following_the_course_wins_by_more_than_luck(rival):
    lead, margin = simulation().lead("Follow the course", rival)
    assert lead > margin


def test_nobody_beats_the_hidden_truth_on_any_case():
    savings = simulation().savings
    assert all(np.all(np.less_equal(savings[name], savings[ALL_KNOWING])) for name in BUYERS)


def test_a_simulated_buyer_cannot_overspend():
    seat = Seat(deal(1))
    for question in (4, 3, 7, 8):
        seat.ask(question)
    with pytest.raises(ValueError, match="no time"):
        seat.ask(10)
