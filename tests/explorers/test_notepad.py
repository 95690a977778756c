from bs4 import BeautifulSoup

from lessons_lib import explorers
from lessons_lib.cards import progress

GREETING = {"name": "", "value": ""}


def in_the_box(reply):
    return BeautifulSoup(reply["html"], "html.parser").textarea.text.removeprefix("\n")


def notepad():
    return explorers.notepad("06/reply", "Your reply")


def test_the_words_come_back_and_stay_text():
    words = "\nThey say </textarea><b>so</b>"
    notepad().receive({"name": "text", "value": words})
    assert in_the_box(notepad().receive(GREETING)) == words
    assert "They say" not in notepad().still().html


def test_starting_the_lesson_afresh_empties_the_box():
    card = notepad()
    card.receive({"name": "text", "value": "No."})
    progress.forget("06/")
    assert in_the_box(card.receive(GREETING)) == ""


def test_a_full_store_does_not_empty_the_box():
    class Full(dict):
        def __setitem__(self, key, text):
            raise OSError("No space")

    progress.use(Full())
    card = notepad()
    assert "could not be saved" in card.receive({"name": "text", "value": "No."})["html"]
    assert in_the_box(card.receive(GREETING)) == "No."
