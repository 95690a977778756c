import re

import pytest

from scripts.kit import line_up
from tests.browser.axe import violations

pytestmark = pytest.mark.browser

HANDOUTS = ["index", "cheat-sheet", "cards", "quiz-before", "quiz-after", "answer-key"]
on_each_paper = pytest.mark.parametrize("paper", ["A4", "Letter"])

# For the slide on show: whatever is too small, leaves its place or runs into what follows.
FAULTS = """() => {
    const page = document.querySelector(".current"), slide = page.firstElementChild, faults = [];
    const box = (element) => element.getBoundingClientRect();
    const parts = [...slide.querySelectorAll(":scope > :not(aside, .picture, .middle), :is(.picture, .middle) > *")];
    parts.slice(1).forEach((part, i) => {
        if (box(part).top < box(parts[i]).bottom - 1) faults.push(`overlaps: ${part.textContent}`);
    });
    for (const element of page.querySelectorAll("*")) {
        const hasText = [...element.childNodes].some((node) => node.nodeType === 3 && node.data.trim());
        if (!hasText || !element.checkVisibility() || element.closest(".ba-spoken")) continue;
        const chart = element.closest("svg");
        const scale = chart ? box(chart).width / chart.viewBox.baseVal.width : element.currentCSSZoom;
        if (parseFloat(getComputedStyle(element).fontSize) * scale < 23.9) faults.push(`small: ${element.textContent}`);
        if (box(element).bottom > 720 || box(element).right > 1280) faults.push(`cut off: ${element.textContent}`);
    }
    return faults;
}"""  # noqa: E501


@pytest.fixture
def visit(browser, kit):
    context = browser.new_context(viewport={"width": 1280, "height": 720}, offline=True)
    errors = []
    context.on("weberror", lambda error: errors.append(error.error))
    context.on("requestfailed", lambda request: errors.append(request.url))
    page = context.new_page()

    def visit(name, query=""):
        page.goto((kit / f"{name}.html").as_uri() + query)
        return page

    yield visit
    context.close()
    assert errors == []


def sheets(page, **options):
    return len(re.findall(rb"/Type\s*/Page\b", page.pdf(**options)))


def place(page):
    return int(page.locator(".current .count").inner_text().split("/")[0])


@pytest.mark.parametrize("query", ["", "?notes"])
def test_every_slide_fits_in_large_type_and_prints_on_a_page(visit, query):
    page = visit("slides", query)
    count = page.locator(".page").count()
    assert count == page.locator(".page aside p:first-child").count() > 40
    for number in range(1, count + 1):
        assert place(page) == number
        faults = page.evaluate(FAULTS)
        # Beside its notes, a slide is meant to be small.
        assert [f for f in faults if not (query and f.startswith("small"))] == [], number
        page.keyboard.press("ArrowRight")
    assert sheets(page, prefer_css_page_size=True) == count


def test_the_check_of_a_slide_sees_text_that_has_outgrown_it(visit):
    page = visit("slides")
    page.keyboard.press("3")
    page.locator(".current .slide > p").evaluate("p => p.textContent = p.textContent.repeat(8)")
    page.locator(".current h2").evaluate("heading => heading.style.fontSize = '20px'")
    assert {fault.split(":")[0] for fault in page.evaluate(FAULTS)} == {
        "small",
        "overlaps",
        "cut off",
    }


def test_keys_move_through_the_slides_and_a_reload_keeps_the_place(visit):
    page = visit("slides")
    last = page.locator(".page").count()
    for key, expected in [
        ("ArrowLeft", 1),
        ("Space", 2),
        ("PageDown", 3),
        ("PageUp", 2),
        ("End", last),
        ("ArrowRight", last),
        ("Home", 1),
    ]:
        page.keyboard.press(key)
        assert place(page) == expected
    page.get_by_label("Next slide").click()
    assert place(page) == 2
    page.keyboard.press("5")
    page.reload()
    assert page.locator(".page:visible footer").inner_text().startswith("05")


def test_an_answer_shows_only_after_its_question_or_in_the_notes(visit):
    page = visit("slides")
    page.keyboard.press("3")
    assert page.locator(".current.question li").count() > 2
    assert page.locator(".right:visible, aside:visible").count() == 0
    page.keyboard.press("n")
    assert "Answer:" in page.locator("aside:visible").inner_text()
    page.keyboard.press("ArrowRight")
    assert page.locator(".right:visible").count() == 1


def test_the_short_set_has_every_lesson_and_an_answer_to_each_question(visit):
    everything = visit("slides").locator(".page").count()
    page = visit("slides", "?short")
    lessons = page.locator(".page").evaluate_all("all => all.map(page => page.dataset.lesson)")
    assert set(lessons) == set("0123456")
    assert len(lessons) < everything * 2 / 3
    assert page.locator(".question").count() == page.locator(".answer").count() > 0


def test_the_notes_window_and_the_slides_move_together(visit):
    page = visit("slides", "?short#4")
    with page.expect_popup() as opened:
        page.keyboard.press("s")
    notes = opened.value
    notes.wait_for_selector(".current aside")
    notes.keyboard.press("ArrowRight")
    page.wait_for_url("**#5")
    page.keyboard.press("ArrowRight")
    notes.wait_for_url("**#6")
    assert notes.locator(".current h2").inner_text() == page.locator(".current h2").inner_text()
    assert page.locator("aside:visible").count() == 0


@on_each_paper
@pytest.mark.parametrize(
    ("name", "count"), [("cheat-sheet", 1), ("quiz-before", 2), ("quiz-after", 2)]
)
def test_a_handout_fills_just_its_pages(visit, paper, name, count):
    assert sheets(visit(name), format=paper) == count


@on_each_paper
def test_a_deck_prints_one_page_of_instructions_and_only_its_own_cards(visit, paper):
    page = visit("cards")
    for room, size in line_up.DECKS.items():
        page.get_by_label(room).check()
        assert page.locator(".card:visible").count() == size
        assert sheets(page, format=paper) == 1 + size / line_up.CARDS_ON_A_SHEET


def test_a_folded_card_hides_its_truth_and_not_its_score(visit):
    card = visit("cards").locator(".card").first
    score, truth = (card.locator(part).bounding_box() for part in (".score b", ".truth"))
    assert truth["x"] - truth["width"] >= score["x"] + score["width"]


@pytest.mark.parametrize("name", HANDOUTS)
def test_a_handout_is_accessible_and_fits_a_phone(visit, name):
    page = visit(name)
    assert violations(page) == []
    page.set_viewport_size({"width": 375, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") <= 375


def test_the_slides_are_accessible(visit):
    page = visit("slides")
    page.evaluate("document.body.classList.remove('running')")
    assert violations(page) == []
