"""Each lesson in real JupyterLab, with every other host out of reach."""

import pytest
from playwright.sync_api import expect

from lessons_lib.explorers import Explorer
from lessons_lib.explorers.own_file import OwnFile
from lessons_lib.practice.questions import Choice, Number, Prediction, Question
from scripts.course import LESSONS, lesson, shown

pytestmark = pytest.mark.browser
expect.set_options(timeout=30_000)


def work_first_control(explorer):
    """By keyboard alone."""
    sentence = explorer.locator(".ba-sentence")
    before = sentence.text_content()
    sliders = explorer.get_by_role("slider")
    if sliders.count():
        now, most = (float(sliders.first.get_attribute(f"aria-value{x}")) for x in ("now", "max"))
        sliders.first.press("ArrowRight" if now < most else "ArrowLeft")
    else:
        explorer.get_by_role("radio", checked=False).first.press("Space")
    expect(sentence).not_to_have_text(before)
    explorer.get_by_role("button", name="Reset").press("Enter")
    expect(sentence).to_have_text(before)


def answer(card, question):
    """By keyboard alone: wrongly, and then rightly."""
    reply = card.get_by_role("status")

    def pick(option):
        card.get_by_role("radio").nth(question.options.index(option)).press("Space")
        card.get_by_role("button").press("Enter")

    if isinstance(question, Prediction):
        pick(question.options[0])
        expect(reply).to_contain_text("Locked in")
    elif isinstance(question, Choice):
        for option in sorted(question.options, key=lambda option: option.right)[-2:]:
            pick(option)
            expect(reply).to_contain_text("Right." if option.right else "Not yet.")
    else:
        assert isinstance(question, Number)
        box = card.get_by_role("textbox")
        for value, verdict in (
            (next(iter(question.slips)), "Not yet."),
            (question.answer, "Right."),
        ):
            box.fill("")
            box.press_sequentially(f"{value:.4f}")
            box.press("Enter")
            expect(reply).to_contain_text(verdict)


@pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)
def test_a_lesson_reads_unrun_and_works_once_run(lab, path):
    explorers, questions = shown(path, Explorer), shown(path, Question)
    own_files = shown(path, OwnFile)
    inner = [explorer for panel in own_files for explorer in panel.results.explorers]
    with lab.open(path.name) as opened:
        page = opened.page
        outside, errors = [], []
        page.on("request", lambda r: r.url.startswith((lab.address, "data:")) or outside.append(r))
        page.on("pageerror", lambda error: errors.append(error))

        previews = page.locator("img.ba-preview[alt]")
        expect(previews).to_have_count(len(explorers + own_files))
        assert all(previews.evaluate_all("images => images.map(i => i.naturalWidth > 0)"))
        expect(page.locator("details:not([open]) > summary:text-is('Answer')")).to_have_count(
            len(questions)
        )
        expect(page.locator(".jp-Dialog, .Toastify__toast")).to_have_count(0)

        opened.run_all()
        expect(previews).to_have_count(0)
        expect(opened.explorers).to_have_count(len(explorers + inner))
        for explorer in opened.explorers.all():
            work_first_control(explorer)
        for card, question in zip(opened.questions.all(), questions, strict=True):
            answer(card, question)

        expect(page.locator("[data-mime-type*='stderr'], mjx-container")).to_have_count(0)
        assert (outside, errors) == ([], [])


def test_a_drag_is_followed_to_its_end_and_never_shows_an_empty_frame(lab):
    with lab.open(lesson("05").name) as opened:
        opened.run_all()
        page, explorer = opened.page, opened.explorers.first
        explorer.get_by_role("slider").hover()
        track = explorer.locator(".noUi-base").bounding_box()
        explorer.evaluate(
            """card => {
                window.frames_seen = [];
                const look = () => {
                    const charts = [...card.querySelectorAll('.ba-chart > use')];
                    frames_seen.push([
                        charts.filter(use => use.getBBox().width > 0).length,
                        card.querySelector('.ba-sentence').textContent.slice(0, 7),
                    ]);
                    requestAnimationFrame(look);
                };
                look();
            }"""
        )
        page.mouse.down()
        page.mouse.move(track["x"] - 5, track["y"], steps=60)
        expect(explorer.locator(".ba-sentence")).to_contain_text("At 0.00 the model flags 100")
        page.mouse.up()
        charts, thresholds = zip(*page.evaluate("frames_seen"), strict=True)
        assert set(charts) == {2}
        assert len(set(thresholds)) > 3
        assert list(thresholds) == sorted(thresholds, reverse=True)


def test_a_learner_can_solve_an_exercise(lab):
    with lab.open(lesson("01").name) as opened:
        opened.run_all()
        cell = opened.page.locator(".jp-CodeCell").last
        cell.locator(".cm-line").nth(1).click()
        keyboard = opened.page.keyboard
        for key in ("End", "Backspace", "Backspace", "Backspace"):
            keyboard.press(key)
        keyboard.type("tp + fn")
        keyboard.press("Shift+Enter")
        expect(cell.locator(".ba-right")).to_contain_text("It works on all 3 trials")
