import pytest

from lessons_lib.report import ReportError, read_cases, read_table


def scores(*texts, separator=";"):
    rows = "".join(f'1{separator}"{text}"\n' for text in texts)
    table = read_table(f"a{separator}s\n{rows}".encode())
    return read_cases(table, actual="a", score="s").only_model.scores.tolist()


@pytest.mark.parametrize(
    ("texts", "values"),
    [
        (["5.3E-1", ".25", "+0.1", "−0.5", "'-2"], [0.53, 0.25, 0.1, -0.5, -2]),
        (["53,3 %", "7%", "0,01"], [0.533, 0.07, 0.01]),
        (["1,234.5", "1,200", "3.5"], [1234.5, 1200, 3.5]),
        (["1.234,5", "1.200", "1,125"], [1234.5, 1200, 1.125]),
        (["1\u202f234,5", "1'200"], [1234.5, 1200]),
        (["1,000", "0,533"], [1, 0.533]),
        (["0.9", "0,8"], [0.9, 0.8]),
        (["0.9", "NaN", "#DIV/0!", "n/a", "None", ""], [0.9]),
    ],
)
def test_spellings(texts, values):
    assert scores(*texts) == values


def test_a_point_is_decimal_between_commas():
    assert scores("2", "1.234", separator=",") == [2, 1.234]


@pytest.mark.parametrize(
    ("texts", "message"),
    [
        (["987", "1,234"], r"“1,234” in row 3, which could mean 1234 or 1\.234"),
        (["987", "1.234"], "could mean"),
        (["53%", "53"], "Use one scale"),
        (["0.5", "inf"], "not a number"),
        (["0.5", "1e999"], "not a number"),
        (["0.5", "1_0"], "not a number"),
        (["0.5", "1.2.3"], "not a number"),
        (["", ""], "is empty"),
    ],
)
def test_refusals(texts, message):
    with pytest.raises(ReportError, match=message):
        scores(*texts)


@pytest.mark.parametrize(
    ("low", "high", "threshold", "message"),
    [
        (5, 95, None, "run from 5 to 95, not from 0 to 1"),
        (5, 95, 0.5, "another scale"),
        (5, 95, "50%", "another scale"),
        (0.1, 0.9, 50, "run from 0.1 to 0.9"),
        (1, 5, 50, "another scale"),
        (0.1, 0.9, "half", "must be a number"),
        (0.1, 0.9, float("nan"), "must be a number"),
    ],
)
def test_thresholds_that_do_not_fit(report_on, low, high, threshold, message):
    with pytest.raises(ReportError, match=message):
        report_on("a,s", f"0,{low}", f"1,{high}", threshold=threshold)


@pytest.mark.parametrize(("low", "high", "threshold"), [(5, 95, 50), (-12, 14, 0.5), (-3, -1, -2)])
def test_scores_keep_their_units(report_on, low, high, threshold):
    assert report_on("a,s", f"0,{low}", f"1,{high}", threshold=threshold).matrix.accuracy == 1


@pytest.mark.parametrize("cost", ["1.500 €", "€1.125", "1.500", "1,500"])
def test_a_cost_that_may_be_a_thousand_times_larger_is_refused(report_on, cost):
    with pytest.raises(ReportError, match="could mean"):
        report_on("a,p", "x,y", "y,y", positive="x", miss_cost=cost, false_alarm_cost=1)
