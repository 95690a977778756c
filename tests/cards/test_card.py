import subprocess
import sys

from ipywidgets import HTML, VBox

from lessons_lib import explorers
from lessons_lib.cards.card import as_card
from lessons_lib.course import LESSONS
from lessons_lib.practice import lesson05
from lessons_lib.stories import service_desk
from scripts import course


def test_a_card_works_without_ipywidgets_or_matplotlib():
    code = """
import sys
from lessons_lib import explorers, stories
card = explorers.threshold(stories.service_desk)
assert "At 0.42" in card.receive({"name": "threshold", "value": "0.42"})["html"]
assert not {"ipywidgets", "anywidget", "matplotlib", "chardet"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", code], check=True)


def test_a_card_sits_in_a_box_like_any_widget():
    card = explorers.threshold(service_desk)
    box = VBox([HTML("Ours:"), card])
    assert box.get_state()["children"][1] == f"IPY_MODEL_{card.widget.model_id}"
    assert isinstance(card, explorers.Explorer)


def test_a_move_from_python_reaches_the_browser(monkeypatch):
    card, sent = explorers.threshold(service_desk), []
    monkeypatch.setattr(card.widget, "send", sent.append)
    card.move(threshold=0.3)
    assert "At 0.30" in sent[0]["html"]


def test_a_fault_is_shown_and_the_card_goes_on():
    card = explorers.threshold(service_desk)
    assert "KeyError" in card.receive({"name": "no such control", "value": ""})["failure"]
    assert "At 0.07" in card.receive({"name": "threshold:stop", "value": "7"})["html"]


def test_only_cards_and_questions_make_cards():
    assert as_card(lesson05.raising_it).kind == "ba-question"
    assert as_card(service_desk.matrix) is None


def test_the_list_of_lessons_matches_the_notebooks():
    titles = [course.prose(path).partition("\n")[0] for path in course.LESSONS]
    assert [lesson.stem for lesson in LESSONS.values()] == [path.stem for path in course.LESSONS]
    assert [f"# {number} · {lesson.title}" for number, lesson in LESSONS.items()] == titles
