"""Optional parts stay out of the way, and a vendor's word can be looked up."""

import pytest
from playwright.sync_api import expect

from scripts.course import lesson

pytestmark = pytest.mark.browser


def test_an_optional_section_is_folded_after_running_and_opens(host):
    with host.live(lesson("07")) as opened:
        page = opened.page
        explorer = opened.explorers.filter(has_text="Which model wins?")
        expect(explorer).to_be_attached()
        expect(explorer).to_be_hidden()
        opener = page.locator(".folded-section > summary, .jp-showHiddenCellsButton")
        opener.first.click()
        expect(explorer.get_by_role("slider")).to_be_visible()


def test_a_search_for_a_vendors_word_lands_on_its_entry(site):
    words = ["true positive rate", "false positive rate", "specificity", "base rate", "cut-off"]
    with site.visitor() as visitor:
        page = visitor.new_page()
        for word in [*words, "PPV", "NPV", "positive predictive value", "sensitivity"]:
            page.goto(site.address(f"search.html?q={word}"))
            page.locator("#search-results li a").first.click()
            expect(page.locator(":target > h3"), word).to_contain_text(word, ignore_case=True)
