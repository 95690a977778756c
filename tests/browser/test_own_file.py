"""A learner's own file in real JupyterLab, from the upload to the downloaded report."""

from pathlib import Path

import pytest
from nbformat.v4 import new_code_cell, new_notebook
from playwright.sync_api import expect

from lessons_lib.explorers.own_file.source import MOST_UPLOAD_BYTES
from lessons_lib.report import evaluate
from scripts.course import lesson, read, write

pytestmark = pytest.mark.browser
expect.set_options(timeout=30_000)

EXPORTS = Path(__file__).parents[1] / "report/exports"
MARKUP = "<b>Security</b> & $5 or $6"


@pytest.fixture
def panel(lab):
    cell = new_code_cell("from lessons_lib import explorers\nexplorers.own_file()")
    notebook = new_notebook(cells=[cell], metadata=read(lesson("11")).metadata)
    write(notebook, lab.folder / "own.ipynb")
    with lab.open("own.ipynb") as opened:
        errors = []
        opened.page.on("pageerror", lambda error: errors.append(error))
        opened.run_all()
        yield opened.page.locator(".ba-own-file[data-ready]")
        assert errors == []


def upload(panel, file):
    with panel.page.expect_file_chooser() as chooser:
        panel.get_by_role("button", name="Upload a file").press("Enter")
    chooser.value.set_files(file)
    expect(panel).to_contain_text(f"“{file.name}”")


def type_in(panel, name, text):
    box = panel.get_by_role("textbox", name=name)
    box.fill(text)
    box.press("Enter")


def test_upload_pick_columns_move_the_threshold_and_download(lab, panel):
    file, page, outside = EXPORTS / "markup-labels.csv", panel.page, []
    page.on("request", lambda r: r.url.startswith((lab.address, "data:")) or outside.append(r))
    upload(panel, file)
    expect(panel).to_contain_text("Four counts and their metrics")

    panel.get_by_role("combobox", name="Actual label").select_option(label="Number")
    expect(panel.locator(".ba-refused")).to_contain_text("ticket number")
    expect(panel.locator(".ba-explorer")).to_have_count(0)
    panel.get_by_role("combobox", name="Actual label").select_option(label="Final category")
    expect(panel.locator(".ba-explorer")).to_have_count(1)
    panel.get_by_role("radio", name="A score").press("Space")
    expect(panel).to_contain_text("Choose the label to find")
    panel.get_by_role("combobox", name="Label to find").select_option(label=MARKUP)
    expect(panel).to_contain_text("At 0.50 the model flags 7 cases")

    type_in(panel, "Cost of a miss", "5")
    expect(panel).to_contain_text("until you give both")
    type_in(panel, "Cost of a false alarm", "0,35")
    expect(panel).to_contain_text("The cost explorer is left out")
    slider = panel.get_by_role("slider", name="Threshold: flag")
    slider.press("ArrowRight")
    expect(panel).to_contain_text("It uses the threshold 0.51, and costs of 5 for a miss and 0.35")

    with page.expect_download() as download:
        panel.get_by_role("button", name="Show and download the report").press("Enter")
    columns = {"actual": "Final category", "score": "Security score", "positive": MARKUP}
    expected = evaluate(file, **columns, threshold=0.51, miss_cost=5, false_alarm_cost=0.35)
    assert download.value.suggested_filename == "markup-labels-report.html"
    assert download.value.path().read_text(encoding="utf-8") == expected.to_html()
    expect(panel.locator(".ba-report")).to_contain_text(f"really are “{MARKUP}”")
    expect(panel.locator("b:text-is('Security'), mjx-container")).to_have_count(0)

    slider.press("ArrowRight")
    expect(panel.locator(".ba-report")).to_have_count(0)
    assert outside == []
    written = (path for path in lab.folder.parent.rglob("*") if path.is_file())
    assert not any(b"INC1001" in path.read_bytes() for path in written)


def test_the_largest_upload_arrives_and_a_larger_file_is_sent_to_the_path(panel, tmp_path):
    file = tmp_path / "large.csv"
    rows = b"Actual,Predicted,Text\n" + (b"yes,no," + b"x" * 993 + b"\n") * 9_000 + b"no,no,"
    file.write_bytes(rows.ljust(MOST_UPLOAD_BYTES, b"x"))
    upload(panel, file)
    expect(panel).to_contain_text("9,001 rows used")

    file.write_bytes(rows.ljust(2 * MOST_UPLOAD_BYTES, b"x"))
    upload(panel, file)
    expect(panel.locator(".ba-refused")).to_contain_text("Type its path instead")
    expect(panel.locator(".ba-explorer")).to_have_count(0)
    type_in(panel, "path", str(file))
    expect(panel.locator(".ba-explorer")).to_contain_text("Of 9,000 “yes” cases")


def test_a_path_typed_quickly_arrives_whole_and_can_be_opened_again(panel, tmp_path):
    file = tmp_path / "late.csv"
    panel.get_by_role("textbox", name="path").press_sequentially(f"{file}\n")
    expect(panel.locator(".ba-refused")).to_contain_text("late.csv”")
    file.write_text("Actual,Predicted\nyes,no\nno,no\n")
    panel.get_by_role("button", name="Open").click()
    expect(panel).to_contain_text("2 rows used")
