"""axe-core on feedback and on the report. test_lessons.py runs it on every lesson."""

import pytest
from nbformat.v4 import new_code_cell, new_notebook
from playwright.sync_api import expect

from lessons_lib.report import evaluate
from lessons_lib.stories.real import BREACHES_FILE
from scripts.course import lesson, read, write
from tests.browser.axe import assert_none, unfold, violations

pytestmark = pytest.mark.browser

SCORED = {"actual": "Actual", "score": "Hacking score", "positive": "Hacking"}
REPORTS = {
    "scores": (BREACHES_FILE, SCORED | {"miss_cost": 5, "false_alarm_cost": 1}),
    "categories": (
        BREACHES_FILE.with_name("breach-categories.csv"),
        {
            "actual": "Actual category",
            "predicted": "Predicted category",
            "confidence": "Confidence",
        },
    ),
}


def test_feedback_of_every_kind_and_a_report_pass_axe_in_a_notebook(lab, jupyter):
    file, columns = REPORTS["scores"]
    cells = [
        "from lessons_lib.practice import lesson03 as practice\npractice.fresh_precision",
        "practice.exercise.check(practice.exercise.solution)",
        "practice.exercise.check(lambda tp, fp, fn, tn: tp)",
        f"from lessons_lib.report import evaluate\nevaluate({str(file)!r}, **{columns})",
    ]
    notebook = new_notebook(
        cells=[new_code_cell(cell) for cell in cells], metadata=read(lesson("03")).metadata
    )
    write(notebook, lab.folder / "feedback.ipynb")
    with lab.open("feedback.ipynb") as opened:
        page = opened.page
        opened.run_all()
        opened.questions.get_by_role("textbox").press_sequentially("1%\n")
        expect(page.locator(".ba-wrong, .ba-right, .ba-report")).to_have_count(4)
        unfold(page, jupyter.ours)
        with jupyter.in_the_dark(opened):
            dark = jupyter.scan(page)
        assert_none({"dark": dark, "light": jupyter.scan(page)})


@pytest.mark.parametrize("kind", REPORTS)
def test_a_saved_report_passes_axe(browser, kind):
    file, columns = REPORTS[kind]
    html = evaluate(file, **columns).to_html()
    for scheme, width in (("light", 1100), ("dark", 360)):
        with browser.new_page(
            color_scheme=scheme, viewport={"width": width, "height": 800}
        ) as page:
            page.set_content(html)
            assert_none({scheme: violations(page)})


def test_axe_notices_faint_text_and_a_control_with_no_name(browser):
    with browser.new_page() as page:
        page.set_content('<main><p style="color:#ccc">Faint</p><button></button></main>')
        rules = {line.split(":")[0] for line in violations(page, "main")}
    assert rules == {"color-contrast", "button-name"}
