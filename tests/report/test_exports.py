import pytest

from lessons_lib import ConfusionMatrix
from lessons_lib.report import ReportError, evaluate

SAME = {
    "clean.csv": "Security",
    "excel-europe.csv": "Security",
    "title-rows.csv": "Security",
    "untidy-labels.csv": "Security",
    "percent-scores.csv": "Security",
    "windows-1252.csv": "Sécurité",
    "label-named-none.csv": "Security",
    "mixed-booleans.csv": "1",
    "markup-labels.csv": "<b>Security</b> & $5 or $6",
    "workbook.xlsx": "Security",
    "workbook.xlsb": "Security",
    "workbook.xls": "Security",
    "workbook.ods": "Security",
}
BY_SCORE = {"actual": "Final category", "score": "Security score", "positive": "Security"}


@pytest.mark.parametrize("name", SAME)
def test_every_form_gives_the_same_result(judge, exports, name):
    report = judge(exports / name, positive=SAME[name])
    found = report.to_dict()
    assert report.matrix == ConfusionMatrix(tp=4, fp=3, fn=2, tn=11)
    assert (found["rows_used"], found["rows_skipped"], found["coverage"]) == (20, 0, 1)
    assert len(report.cases.labels) == 2
    if report.cases.sweep:
        areas = found["average_precision"], found["roc_auc"]
        assert areas == pytest.approx((0.703704, 0.803571), abs=1e-6)


def test_open_rows_are_left_out_and_unanswered_ones_are_not_flagged(judge, exports):
    report = judge(exports / "open-and-unanswered.csv")
    found = report.to_dict()
    assert report.matrix == ConfusionMatrix(tp=4, fp=3, fn=4, tn=12)
    assert (found["rows_used"], found["rows_skipped"], found["coverage"]) == (23, 2, 20 / 23)
    if report.cases.sweep:
        areas = found["average_precision"], found["roc_auc"]
        assert areas == pytest.approx((0.527778, 0.620833), abs=1e-6)


@pytest.mark.parametrize("threshold", [0.533, "0.533", "53.3%", "0,533"])
def test_a_percentage_equal_to_the_threshold_is_flagged(exports, threshold):
    matrix = evaluate(exports / "percent-scores.csv", threshold=threshold, **BY_SCORE).matrix
    assert (matrix.tp, matrix.fp) == (4, 2)


def test_scores_as_words(exports):
    with pytest.raises(ReportError, match="“Security score” holds “High” in row 2"):
        evaluate(exports / "scores-as-words.csv", **BY_SCORE)


def test_column_twice(judge, exports):
    with pytest.raises(ReportError, match="2 columns are named “Final category”"):
        judge(exports / "column-twice.csv")
