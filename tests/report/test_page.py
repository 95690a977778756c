import re

import pytest

from lessons_lib.report import ReportError, evaluate
from lessons_lib.stories.real import BREACHES_FILE

MARKUP = "<b>Security</b> & $5 or $6"


def test_the_page_holds_totals_only_and_refers_to_nothing(judge, exports):
    page = judge(exports / "title-rows.csv").to_html()
    assert "finds 4 (66.7%)" in page
    assert not re.search(
        r"INC1|Incident predictions|<script|<link|src=|href=\"[^#]|url\([^#]", page
    )
    assert str(exports) not in page


@pytest.mark.parametrize("positive", ["x", None])
@pytest.mark.parametrize(
    "replies", [["Ann Lee wants her money back"], [f"Ann{n}" for n in range(10)]]
)
def test_a_models_free_text_stays_off_the_page(report_on, replies, positive):
    report = report_on("a,p", *["x,x", "y,y"] * 9, *(f"x,{r}" for r in replies), positive=positive)
    assert "Ann" not in report.to_html()
    assert report.matrix.accuracy == 18 / (18 + len(replies))


def test_groups_that_may_be_people_stay_off_the_page(report_on):
    people = [f"x,y,Patient {number // 2}" for number in range(10)]
    report = report_on("a,p,g", *people, *["x,x,Ward", "y,y,Ward"] * 3, positive="x")
    page = report.to_html()
    assert "Patient" not in page
    assert re.search(r"Ward.*\(5 groups of under 5 cases\).*?0 of 10", page, re.DOTALL)
    assert "Patient 4" in report.to_dict()["groups"]


def test_a_folder_that_does_not_exist_is_not_taken_for_a_file(judge, clean, tmp_path):
    with pytest.raises(ReportError, match="names a folder"):
        judge(clean).save(f"{tmp_path}/out/")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("positive", [MARKUP, None])
def test_labels_columns_and_groups_stay_text(positive):
    text = f"<i>a,<i>p,<i>c,<i>g\n{MARKUP},{MARKUP},0.9,<u>\n=1+1,{MARKUP},0.6,<u>\n<s>,<s>,0.7,\n"
    columns = {"actual": "<i>a", "predicted": "<i>p", "confidence": "<i>c", "group": "<i>g"}
    report = evaluate(text.encode(), positive=positive, **columns)
    page = report.to_html()
    assert "&lt;b&gt;Security&lt;/b&gt; &amp; $5 or $6" in page
    assert not re.search("<b>Security|<i>|<u>|<s>", page)
    assert "Correctness against coverage" in page
    assert MARKUP in str(report)


@pytest.mark.parametrize(
    ("lines", "options", "words"),
    [
        (["a,s", "0,0.1", "0,0.7"], {}, "nothing to find"),
        (["a,s", "1,0.1", "1,"], {}, "no case was negative"),
        (["a,p,c", "x,x,0.1", "y,y,0.2"], {"threshold": 1}, "nothing was answered"),
        (["a,p", *(f"c{n},c{n // 2}" for n in range(13) for _ in "12")], {}, "Commonest mistakes"),
        (
            ["a,s", *["1,0.2", "0,0.9", "0,0.9"] * 20],
            {"miss_cost": 1, "false_alarm_cost": 1},
            "no threshold is cheaper than doing nothing",
        ),
    ],
)
def test_awkward_results_still_draw(report_on, lines, options, words):
    page = report_on(*lines, **options).to_html()
    assert words in page
    assert not re.search(r"\b(nan|inf)\b", page)


@pytest.mark.parametrize("link", [None, "symlink_to", "hardlink_to"])
def test_the_input_cannot_be_overwritten(judge, clean, tmp_path, link):
    source, out = tmp_path / "in.csv", tmp_path / "sub" / ".." / "in.csv"
    source.write_text(clean)
    (tmp_path / "sub").mkdir()
    if link:
        out = tmp_path / "out.html"
        getattr(out, link)(source)
    with pytest.raises(ReportError, match="is the file being judged"):
        judge(source).save(out)
    assert source.read_text() == clean


def test_other_files_are_left_alone(judge, clean, tmp_path):
    out = tmp_path / "index.html"
    out.write_text("<!doctype html>mine")
    for path, message in [(out, "not a report"), (tmp_path, "not a report"), (out / "x", "Cannot")]:
        with pytest.raises(ReportError, match=message):
            judge(clean).save(path)
    assert out.read_text() == "<!doctype html>mine"


def test_an_earlier_report_is_kept(report_on, tmp_path):
    out = tmp_path / "report.html"
    reports = [report_on("a,p", *["x,x"] * cases) for cases in (1, 1, 2, 3)]
    moved = [report.save(out) for report in reports]
    assert moved == [None, None, tmp_path / "report.1.html", tmp_path / "report.2.html"]
    pages = [path.read_text(encoding="utf-8") for path in (*moved[2:], out)]
    assert pages == [report.to_html() for report in reports[1:]]


@pytest.mark.browser
def test_it_prints_on_one_page_and_loads_nothing(browser, tmp_path):
    out, requests = tmp_path / "report.html", []
    evaluate(
        BREACHES_FILE,
        actual="Actual",
        score="Hacking score",
        positive="Hacking",
        group="Organisation type",
        miss_cost=5,
        false_alarm_cost=1,
    ).save(out)
    with browser.new_page() as page:
        page.on("request", lambda request: requests.append(request.url))
        page.goto(out.as_uri())
        assert page.locator("svg").count() == 3
        for paper in ("A4", "Letter"):
            assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 1
    assert requests == [out.as_uri()]


def test_the_cost_chart_keeps_its_dot_on_the_axis_for_tiny_scores(report_on):
    lines = ["1,0.0008"] * 20 + ["0,0.0002"] * 20
    page = report_on("a,s", *lines, miss_cost=5, false_alarm_cost=1).to_html()
    at, cost = re.search(r"Cost against threshold. At ([\d.]+) it is (\d+)", page).groups()
    assert (0.0008 < float(at) < 0.001, cost) == (True, "100")
