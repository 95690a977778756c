"""The files that a learner takes away from lessons 12 and 13."""

import csv
import re

import pytest

from scripts.course import lesson

pytestmark = pytest.mark.browser


def saved(host, number, button, folder):
    with host.live(lesson(number)) as opened:
        with opened.page.expect_download() as waiting:
            opened.page.get_by_role("button", name=button).click()
        path = folder / waiting.value.suggested_filename
        waiting.value.save_as(path)
    return path


def test_the_recipe_prints_on_one_sheet(host, browser, tmp_path):
    recipe = saved(host, "12", "Save the recipe", tmp_path)
    with browser.new_page() as page:
        page.goto(recipe.as_uri())
        assert page.get_by_role("listitem").count() == 8
        for paper in ("A4", "Letter"):
            assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 1


def test_the_answers_can_be_saved(host, tmp_path):
    with saved(host, "13", "Save the answers", tmp_path).open(encoding="utf-8", newline="") as file:
        assert len(list(csv.DictReader(file))) == 1200
