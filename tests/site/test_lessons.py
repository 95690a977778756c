import re

import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from scripts.course import LESSONS, read
from scripts.site.errors import SiteError
from scripts.site.lessons import site_edition, source_of
from scripts.site.wiring import fold_sections, only_sets_up, teaches

every_lesson = pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)


def edition(*cells):
    """Without the progress card at its foot."""
    page = site_edition(new_notebook(cells=list(cells)), "01")
    return [cell["source"] for cell in page["cells"][:-1]]


@pytest.mark.parametrize(
    ("code", "draws", "shown"),
    [
        ("from lessons_lib import (\n    explorers,\n)", False, False),
        ("practice.prediction", True, False),
        ("explorers.cost(\n    a\n)", True, False),
        ("a = 1\nexplorers.cost(a)", True, True),
        ("def f():\n    return ...\n\n\npractice.exercise.check(f)", True, True),
        ("stories.call_centre.matrix.precision", False, True),
    ],
)
def test_only_code_that_teaches_is_shown(code, draws, shown):
    assert teaches(code, draws=draws) == shown


def test_a_cell_that_imports_and_shows_nothing_is_folded():
    assert only_sets_up("from a import load\n\nreviews = load()", "")
    assert not only_sets_up("from math import sqrt\n\nsqrt(4)", "<pre>2.0</pre>")
    assert not only_sets_up("def recall(found, missed): ...", "")


@every_lesson
def test_no_sentence_asks_a_reader_of_the_site_to_work_jupyter(path):
    words = " ".join(source_of(cell) for cell in read(path).cells if cell.cell_type == "markdown")
    orders = r"(?i)run all|shift\b.{1,12}enter|run the (?:next cell|lesson)|▸|kernel|grey cell"
    assert re.findall(orders, words) == []


@every_lesson
def test_no_sentence_asks_a_reader_in_jupyter_to_work_the_site(path):
    words = " ".join(cell.source for cell in read(path).cells if cell.cell_type == "markdown")
    assert re.findall(r"(?i)press \W*(?:run|stop)\b|put back the original", words) == []


def test_the_sites_wording_takes_the_place_of_a_cells_own():
    cell = new_markdown_cell("For Jupyter", metadata={"site": {"source": "For the site"}})
    assert edition(cell) == ["For the site"]


def test_a_saved_picture_needs_a_description():
    picture = new_output("display_data", {"image/png": "AAAA"})
    cell = new_code_cell("plot()", metadata={"site": {"needs": "matplotlib"}}, outputs=[picture])
    with pytest.raises(SiteError, match="picture"):
        edition(cell)
    cell.metadata.site["picture"] = "A rising line"
    assert 'alt="A rising line"' in edition(cell)[0]


def test_a_collapsed_section_is_folded_as_far_as_the_next_heading_of_its_rank():
    collapsed = new_markdown_cell("## Extra\nOne", metadata={"jp-MarkdownHeadingCollapsed": True})
    heading, fold, rest = edition(collapsed)
    page = BeautifulSoup(
        f"<section><h2>{heading}</h2><div>{fold}</div><p>{rest}</p><section>Two"
        '<div data-card="explorers.progress()">Foot</div></section></section><p>Next</p>',
        "html.parser",
    )
    fold_sections(page)
    assert list(page.details.extract().stripped_strings)[1:] == ["One", "Two"]
    assert list(page.stripped_strings) == ["## Extra", "Foot", "Next"]
