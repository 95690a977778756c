import pytest

from lessons_lib.report import evaluate


def finding(report_on, **groups):
    """Each group has 40 positive cases and 60 negative ones, of which so many are flagged."""
    rows = []
    for name, (tp, fp) in groups.items():
        pairs = ["x,x"] * tp + ["x,y"] * (40 - tp) + ["y,x"] * fp + ["y,y"] * (60 - fp)
        rows += [f"{pair},{name}" for pair in pairs]
    report = report_on("a,p,g", *rows, positive="x")
    return report.opening[-1], report.to_dict()["groups_served_worse"]


def test_a_group_with_more_misses_is_named(report_on):
    assert finding(report_on, North=(36, 5), South=(18, 5), East=(35, 6)) == (
        "“South” is served worse, beyond chance: the model finds 18 of 40 (45%) there, against "
        "71 of 80 (88.8%) elsewhere.",
        ["South"],
    )


def test_so_is_one_with_more_false_alarms(report_on):
    assert finding(report_on, North=(30, 25), South=(30, 5))[1] == ["North"]


def test_one_gap_among_many_groups_is_put_down_to_chance(report_on):
    assert finding(report_on, A=(21, 5), B=(32, 5))[1] == []
    assert finding(report_on, A=(18, 5), B=(32, 5))[1] == ["A"]
    text, worse = finding(report_on, A=(24, 5), **{f"G{n}": (32, 5) for n in range(20)})
    assert (text, worse) == ("No group in “g” is served worse than the rest beyond chance.", [])


def test_small_groups_are_called_small(report_on):
    report = report_on("a,p,g", *["x,x,A", "x,y,B", "y,y,B"] * 3, positive="x")
    assert "Every group is too small" in report.opening[-1]


@pytest.mark.parametrize(
    "names",
    [
        ["Nov 2025", "Dec 2025", "Jan 2026", "Feb 2026"],
        ["January", "May", "August", "Unknown"],
        ["30/11/2025", "01/12/2025", "13/01/2026"],
        ["11/30/2025", "12/01/2025", "01/13/2026"],
        ["Q3 2025", "Q4 2025", "Q1 2026"],
        ["Week 2", "Week 10", "Week 11"],
        ["Mon", "Thursday", "Fri"],
    ],
)
def test_groups_that_have_an_order_keep_it(as_csv, names):
    rows = [(c, c, name) for size, name in enumerate(names, 2) for c in "xy" * size]
    assert (
        list(evaluate(as_csv("a,p,g", rows), actual="a", predicted="p", group="g").models[0].groups)
        == names
    )
