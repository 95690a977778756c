"""The reading site and the kit in it, opened from disk with every other host out of reach."""

import pytest
from playwright.sync_api import expect

from lessons_lib.explorers import Explorer
from lessons_lib.explorers.own_file import OwnFile
from lessons_lib.practice.questions import Question
from scripts.course import LESSONS, shown
from scripts.site.building import build
from tests.browser.axe import assert_none, unfold, violations

pytestmark = pytest.mark.browser
PHONE, DESK = {"width": 360, "height": 740}, {"width": 1400, "height": 900}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    build(folder)
    return folder


@pytest.fixture
def page(browser, site):
    faults = []
    with browser.new_page(viewport=PHONE) as page:
        page.on("request", lambda r: r.url.startswith((site.as_uri(), "data:")) or faults.append(r))
        page.on("pageerror", lambda error: faults.append(error))
        yield page
    assert faults == []


@pytest.mark.parametrize(("scheme", "size"), [("light", PHONE), ("dark", DESK)])
def test_every_page_fits_the_screen_and_passes_axe(page, site, scheme, size):
    page.emulate_media(color_scheme=scheme)
    page.set_viewport_size(size)
    pages = [path.relative_to(site).as_posix() for path in sorted(site.rglob("*.html"))]
    pages.remove("kit/slides.html")  # The next test lays the slides out.
    found = {}
    for name in pages:
        page.goto(f"{site.as_uri()}/{name}")
        unfold(page)
        found[name] = violations(page)
        # The kit's pages are the size of paper or of a projector.
        width = page.evaluate("() => document.documentElement.scrollWidth")
        if width > size["width"] and not name.startswith("kit/"):
            found[name].append(f"is {width} pixels wide")
    assert_none(found)


@pytest.mark.parametrize("view", ["", "?notes"])
def test_every_slide_passes_axe(page, site, view):
    page.set_viewport_size(DESK)
    page.goto(f"{site.as_uri()}/kit/slides.html{view}")
    # A deck that is not running lays out all its slides at once.
    page.locator(".running").evaluate("deck => deck.classList.remove('running')")
    assert_none({"slides": violations(page, ".slide")})


@pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)
def test_a_lesson_keeps_its_pictures_and_questions(page, site, path):
    page.goto((site / f"notebooks/{path.stem}.html").as_uri())
    explorers = len(shown(path, Explorer) + shown(path, OwnFile))
    expect(page.locator("img.ba-preview")).to_have_count(explorers)
    expect(page.get_by_role("link", name="Move the controls")).to_have_count(explorers)
    expect(page.locator(".cell_input", has_text="practice.")).to_have_count(0)
    folds = page.locator("details:has(> summary:text-is('Answer'))")
    expect(folds).to_have_count(len(shown(path, Question)))
    expect(folds.last.locator("> div")).to_be_hidden()
    folds.last.locator("summary").click()
    expect(folds.last.locator("> div")).to_be_visible()


def test_a_reader_on_a_phone_searches_and_finds_the_live_version(page, site):
    page.goto((site / "index.html").as_uri())
    page.locator(".nav-overlay-icon").click()
    page.get_by_placeholder("Search").press_sequentially("Matthews\n")
    expect(page.locator(".search-summary")).to_contain_text("Search finished")
    assert_none({"results": violations(page)})
    page.locator("#search-results").get_by_role("link", name="One number?").first.click()
    page.get_by_role("link", name="Move the controls").first.click()
    expect(page.locator("article")).to_contain_text("uv run lessons start")
