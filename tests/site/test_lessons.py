import re

import pytest

from scripts.course import LESSONS, read
from scripts.site.lessons import code_worth_reading, reading_edition
from scripts.site.repository import on_binder


@pytest.mark.parametrize(
    ("source", "draws", "kept"),
    [
        ("from lessons_lib import (\n    explorers,\n)", False, ""),
        ("practice.prediction", True, ""),
        ("a = 1\nexplorers.cost(\n    a\n)", True, "a = 1"),
        (
            "def f():\n    return ...\n\n\npractice.exercise.check(f)",
            True,
            "def f():\n    return ...",
        ),
        ("stories.call_centre.matrix.precision", False, "stories.call_centre.matrix.precision"),
        (
            "import numpy as np\nnp.mean([1])  # why",
            False,
            "import numpy as np\nnp.mean([1])  # why",
        ),
    ],
)
def test_only_code_that_teaches_is_shown(source, draws, kept):
    assert code_worth_reading(source, draws=draws) == kept


@pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)
def test_a_reader_is_never_told_to_run_a_cell_and_each_picture_leads_to_binder(path, tmp_path):
    live = on_binder("git@github.com:ann/course.git", path.name)
    cells = reading_edition(read(path), live=live, pictures=tmp_path).cells
    outputs = [output for cell in cells for output in cell.get("outputs", [])]
    drawn = [output.get("data", {}).get("text/html", "") for output in outputs]
    words = " ".join([*(cell.source for cell in cells), *drawn])
    assert not re.findall(
        r"(?i)run all|shift\b.{1,12}enter|run the (?:next )?(?:cell|lesson)", words
    )
    pictures = [html for html in drawn if "<img" in html]
    assert len(pictures) == len(list(tmp_path.glob("*.png"))) > 0
    assert all(f'href="{live}"' in html for html in pictures)
    assert live.startswith("https://mybinder.org/") and live.endswith(path.name)
