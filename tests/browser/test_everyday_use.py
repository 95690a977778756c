"""Things that people do to a lesson, beyond following it."""

import pytest
from playwright.sync_api import expect

from scripts.course import lesson

pytestmark = pytest.mark.browser


def test_a_sliders_number_can_be_clicked_and_typed_over(lab):
    with lab.open(lesson("05").name) as opened:
        opened.run_all()
        explorer, keyboard = opened.explorers.first, opened.page.keyboard
        for typed, read in (("0.33", "At 0.33"), ("0,38", "At 0.38")):
            explorer.locator(".widget-readout").click()
            keyboard.type(typed)
            keyboard.press("Enter")
            expect(explorer.locator(".ba-sentence")).to_contain_text(read, timeout=30_000)


def test_a_lesson_that_was_run_and_saved_still_reads_next_day(lab):
    (lab.folder / "mine.ipynb").write_bytes(lesson("00").read_bytes())
    with lab.open("mine.ipynb") as opened:
        opened.run_all()
        opened.page.evaluate("() => window.jupyterapp.shell.currentWidget.context.save()")
    assert 'ba-preview\\"' not in (lab.folder / "mine.ipynb").read_text("utf-8")
    with lab.open("mine.ipynb") as opened:
        expect(opened.page.get_by_text("Which position of the slider is best?")).to_be_visible()
        expect(opened.page.get_by_text("work once you run the lesson")).to_be_visible()
