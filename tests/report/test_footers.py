import pytest

from lessons_lib import ConfusionMatrix
from lessons_lib.report import read_table

BODY = ["Good,Good"] * 300 + ["Poor,Poor"] * 300


@pytest.mark.parametrize(
    "last",
    [
        ["Average,Good"],
        ["Average,Average"] * 8,
        ["Total loss,Good"] * 3,
        ["Spam,"] * 6,
        ["Poor,"],
        ["Total,"] * 2,
    ],
)
def test_a_case_counts_wherever_it_stands(report_on, last):
    at_the_end, at_the_start = report_on("a,p", *BODY, *last), report_on("a,p", *last, *BODY)
    assert at_the_end.to_dict() == at_the_start.to_dict()
    assert at_the_end.matrix.total == len(BODY) + len(last)


@pytest.mark.parametrize("last", [["Average,0.4"] * 2, ["Total loss,0.4"]])
def test_a_scored_case_is_no_total(report_on, last):
    report = report_on("a,s", "Good,0.9", "Poor,0.1", *last, positive="Good")
    assert report.matrix.total == 2 + len(last)


@pytest.mark.parametrize("text", ["Total refund now!", "SUM-1042", "Max"])
def test_a_text_that_starts_like_a_total_is_a_case(report_on, text):
    report = report_on("t,a,p", "hi,0,0", "yo,1,1", f"{text},1,0", positive=1)
    assert report.matrix.fn == 1


def test_a_lone_label_from_the_middle_of_a_long_file_is_a_case(report_on):
    assert report_on("a,p", *BODY, "Rare,Good", *BODY, "Rare,").cases.labels["Rare"] == 2


@pytest.mark.parametrize(
    "footer", ["Total,3,3", "Total,1,1", "TOTAL:,1,", "Mean,0.6,0.6\nMax,1,1", ",Exported 1 May,"]
)
@pytest.mark.parametrize(
    "rows", [["7,1,1", "8,1,0", "9,0,0"], ["7,Yes,TRUE", "8,Y,FALSE", "9,No,FALSE"]]
)
def test_a_footer_changes_no_count(report_on, rows, footer):
    report = report_on("n,a,p", *rows, footer, positive="yes")
    assert report.matrix == ConfusionMatrix(tp=1, fn=1, fp=0, tn=1)
    assert report.to_dict()["rows_skipped"] == footer.count("\n") + 1


def test_a_total_is_not_offered_as_a_label():
    assert read_table(b"n,a\n1,x\n2,y\nTotal,2\n").labels("a") == {"x": 1, "y": 1}
