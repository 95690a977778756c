"""axe-core and the keyboard, on what the course draws in JupyterLab and on its report."""

from contextlib import contextmanager

import pytest
from nbformat.v4 import new_code_cell, new_notebook
from playwright.sync_api import expect

from lessons_lib.practice.questions import Question
from lessons_lib.report import evaluate
from lessons_lib.stories.real import BREACHES_FILE
from scripts.course import LESSONS, lesson, read, shown, write
from tests.browser.axe import assert_none, unfold, violations
from tests.browser.keyboard import missed_by_tab, open_every_fold, work_every_control, work_own_file
from tests.browser.test_lessons import answer

pytestmark = pytest.mark.browser

OURS = ".jp-OutputArea-output:is(.jp-RenderedHTML, :has(.ba-card))"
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


def scan(page):
    """axe-core skips what it cannot see: cells out of view, and all in a body of no height."""
    size = page.viewport_size
    page.add_style_tag(
        content="html, body { height: 100% } .jp-Cell { content-visibility: visible !important }"
    )
    height = page.locator(".jp-WindowedPanel-viewport").evaluate("cells => cells.offsetHeight")
    page.set_viewport_size(size | {"height": height + size["height"]})
    page.locator(".jp-Cell").first.scroll_into_view_if_needed()
    expect(page.locator(".jp-Cell").last).to_be_in_viewport()
    found = violations(page, OURS)
    page.set_viewport_size(size)
    return found


def use_theme(opened, theme):
    opened.command("apputils:change-theme", theme=theme)
    expect(opened.page.locator("body")).to_have_attribute("data-jp-theme-name", theme)
    opened.page.wait_for_selector("#jupyterlab-splash", state="detached")


@contextmanager
def in_the_dark(opened):
    use_theme(opened, "JupyterLab Dark")
    try:
        yield
    finally:
        # The server remembers the theme, and other tests share the server.
        use_theme(opened, "JupyterLab Light")


@pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)
def test_a_lesson_passes_axe_and_works_by_keyboard(lab, path):
    with lab.open(path.name) as opened:
        page = opened.page
        expect(page.locator("summary:text-is('Answer')").last).to_be_visible()
        found = {"unrun": scan(page)}
        opened.run_all()
        found["light, unanswered"] = scan(page)
        found["missed by Tab"] = missed_by_tab(page)
        with in_the_dark(opened):
            found["dark, unanswered"] = scan(page)
            for explorer in opened.explorers.all():
                work_every_control(explorer)
            for card, question in zip(opened.questions.all(), shown(path, Question), strict=True):
                answer(card, question)
                expect(card.locator(":focus:not(:disabled)")).to_have_count(1)
                open_every_fold(card)
            for panel in page.locator(".ba-own-file").all():
                work_own_file(panel)
            unfold(page, OURS)
            found["dark, answered"] = scan(page)
        found["light, answered"] = scan(page)
    assert_none(found)


def test_feedback_of_every_kind_and_a_report_pass_axe_in_a_notebook(lab):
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
        unfold(page, OURS)
        with in_the_dark(opened):
            dark = scan(page)
        assert_none({"dark": dark, "light": scan(page)})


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
