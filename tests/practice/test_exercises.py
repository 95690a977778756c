import pytest

from lessons_lib.practice import lesson04
from lessons_lib.practice.lesson02 import exercise


def share(tp, fp, fn, tn):
    return (fp + tn) / (tp + fp + fn + tn)


@pytest.mark.parametrize(
    ("attempt", "told"),
    [
        (lambda tp, fp, fn, tn: 1 / (fn - 1), "(tp=7, fp=13, fn=1, tn=59)` raised `ZeroDivision"),
        (lambda tp, fp, fn, tn: None, "Put `return` before"),
        (lambda tp, fp, fn, tn: "70%", "Return a number"),
        (lambda **m: 100 * share(**m), "100 times too large"),
        (lambda **m: round(share(**m), 1), "rounded"),
        (lambda tp, fp, fn, tn: tp * fp, "gave 27 and should give 0.7"),
        (lambda tp, fp, fn, tn: float("nan"), "gave nan"),
        (lambda tp, fp, fn, tn: TN, "small letters: `tp`, `fp`, `fn`, `tn`"),  # noqa: F821
        (lambda tp, fp, fn, tn: sum(fp, tn), "put `+` between"),
        (lambda tp, fp, fn, tn: tp(fp + tn), "write `*`"),
        (lambda tp, fp, fn, tn: tn + fp / tp + fp + fn + tn, "cannot be above 1"),
        (lambda tp, fp, fn, tn: fp + tn, "the right count"),
        (lambda tp, fp, fn, tn: (fp + tn) / 100, "not always 100 cases"),
        (lambda **m: 1 / share(**m), "upside down"),
        (lambda tp, fp: 0, "raised `TypeError"),
    ],
)
def test_a_failed_attempt_is_told_why(attempt, told):
    feedback = exercise.judge(attempt)
    assert feedback.verdict == "wrong"
    assert told in feedback.message


@pytest.mark.parametrize(
    ("attempt", "told"),
    [
        (lambda flagged, false_alarms, positives: false_alarms / positives, "false alarms on top"),
        # It is below 1 on the first trial, so a later one is the evidence.
        (lambda flagged, false_alarms, positives: false_alarms / (positives + 20), "gave 1.3 "),
    ],
)
def test_brackets_are_not_blamed_for_another_slip(attempt, told):
    message = lesson04.exercise.judge(attempt).message
    assert told in message
    assert "brackets" not in message.lower()


def test_passing_a_result_in_place_of_the_function_is_not_judged():
    assert exercise.judge(0.7).verdict == "open"


def test_what_the_learners_code_says_stays_text():
    assert "<script>" not in exercise.check(lambda **_: "<script>").html
