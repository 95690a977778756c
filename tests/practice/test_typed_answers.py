import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lessons_lib.metrics import PRECISION, RECALL
from lessons_lib.practice.questions import Number
from lessons_lib.practice.slips import metric_question
from lessons_lib.stories import service_desk

RECALL_AT_DESK = metric_question(RECALL, service_desk.matrix, text="", cases="incidents")
PRECISION_AT_DESK = metric_question(PRECISION, service_desk.matrix, text="", cases="incidents")
BILL = Number(text="", answer=1200, unit="dollars", working="")


@pytest.mark.parametrize(
    "typed",
    [
        *("71.4", "71.4%", "0.714", "0,714", "20/28", "71,4 %", " .714 ", "71", "0.71", "5/7"),
        *("20 of 28", "20 out of 28", "20 / (20 + 8)", "71.43 percent", "71.42", 20 / 28),
        *("=20/28", "71.4%.", "20 of the 28", "10 in 14", "22/31", "About 71%"),
    ],
)
def test_spellings_of_the_same_share(typed):
    assert RECALL_AT_DESK.check(typed).verdict == "right"


@pytest.mark.parametrize("typed", ["72", "0.7", "70%", "0.714%", "7.14", "-71.4", "714", "28/20"])
def test_near_things_are_wrong(typed):
    assert RECALL_AT_DESK.check(typed).verdict == "wrong"


@pytest.mark.parametrize("typed", ["1200", "1,200", "1.200", "1 200", "$1,200.00", "1200 Dollars"])
def test_spellings_of_the_same_amount(typed):
    assert BILL.check(typed).verdict == "right"


@pytest.mark.parametrize(
    ("question", "typed", "named"),
    [
        (
            RECALL_AT_DESK,
            "62.5",
            "20 of the 32 incidents that were flagged, which is the precision",
        ),
        (RECALL_AT_DESK, "20/32", "false alarms (FP) where the misses (FN) belong"),
        (RECALL_AT_DESK, "60/72", "“Network” as the positive class"),
        (RECALL_AT_DESK, "80%", "which is the accuracy"),
        (RECALL_AT_DESK, "70", "close"),
        (PRECISION_AT_DESK, "71.4", "which is the recall"),
        (PRECISION_AT_DESK, "13", "Brackets are missing"),
        (PRECISION_AT_DESK, "20/20+12", "Brackets are missing"),
    ],
)
def test_a_slip_is_named(question, typed, named):
    feedback = question.check(typed)
    assert feedback.verdict != "right"
    assert named in feedback.message


@pytest.mark.parametrize(
    "typed", ["", "  ", "lots", "1/0", "nan", "1e999", "9" * 500, "1,2,3", "10*2/28", "1.2.3/4"]
)
def test_what_cannot_be_read_is_not_judged(typed):
    assert RECALL_AT_DESK.check(typed).verdict == "open"


def test_typed_code_is_not_run(tmp_path):
    witness = tmp_path / "ran"
    assert RECALL_AT_DESK.check(f"open({str(witness)!r},'w') and 20/28").verdict == "open"
    assert not witness.exists()


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.text(alphabet="0123456789.,/%+()-$ of", max_size=12) | st.text(max_size=8))
def test_any_text_gets_a_reply(typed):
    assert RECALL_AT_DESK.check(typed).message
