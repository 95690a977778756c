"""Sheets on which a reviewer marked the model right or wrong."""

import pytest

from lessons_lib.report import ReportError, evaluate


def marked(day, labels, verdicts):
    return [(verdicts[a != p], labels[p != "Security"]) for a, p in day]


def counts(matrix):
    return matrix.tp, matrix.fp, matrix.fn, matrix.tn


@pytest.mark.parametrize(
    ("column", "verdicts"),
    [
        ("Correct?", "YN"),
        ("is_correct", ("TRUE", "FALSE")),
        ("Model right (Y/N)", "yn"),
        ("Review", ("Correct", "Incorrect")),
    ],
)
@pytest.mark.parametrize("labels", [("yes", "no"), ("Security", "Network")])
def test_verdicts_give_the_true_counts(day, as_csv, answering, column, verdicts, labels):
    file = as_csv(f"{column},p", marked(day, labels, verdicts))
    report = answering(file, "--assume verdicts", actual=column, predicted="p", positive=labels[0])
    assert counts(report.matrix) == (20, 12, 8, 60)


def test_a_case_with_no_verdict_or_no_answer_has_no_true_label(day, as_csv):
    file = as_csv("Correct,p", [*marked(day, "10", "YN"), ("", "1"), ("N", "")])
    report = evaluate(file, actual="Correct", predicted="p", positive="1", assume="verdicts")
    assert counts(report.matrix) == (20, 12, 8, 60)


@pytest.mark.parametrize(
    ("header", "labels"),
    [
        ("Correct label,p", "10"),
        ("human_correct,judge_correct", "10"),
        ("a,p", ("correct", "incorrect")),
    ],
)
def test_true_labels_that_speak_of_right_and_wrong_need_no_question(day, as_csv, header, labels):
    file = as_csv(header, [[labels[cell != "Security"] for cell in pair] for pair in day])
    actual, predicted = header.split(",")
    report = evaluate(file, actual=actual, predicted=predicted, positive=labels[0])
    assert counts(report.matrix) == (20, 12, 8, 60)


@pytest.mark.parametrize("model", [{"predicted": "p"}, {"score": "p", "positive": "Y"}])
def test_verdicts_give_no_truth_for_three_labels_or_for_scores(as_csv, model):
    file = as_csv("Correct,p", [(verdict, label) for verdict in "YN" for label in "234"])
    with pytest.raises(ReportError, match="Add a column with each case's true label"):
        evaluate(file, actual="Correct", assume="verdicts", **model)
