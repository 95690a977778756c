"""Cards that give the learner a file to take away."""

from collections.abc import Callable

from markupsafe import Markup

from lessons_lib.cards.card import Card, Download, render
from lessons_lib.metrics import cases_for_margin
from lessons_lib.spreadsheets import csv_text
from lessons_lib.stories.real import AnsweredReviews
from lessons_lib.views.templating import Shown

_RECIPE = "A test you can trust"


class Handout(Card):
    """Shows `content`, and a button that saves what `file` makes."""

    def __init__(
        self, title: str, content: Markup, button: str, file: Callable[[], Download]
    ) -> None:
        self.title, self.content, self.button, self._file = title, content, button, file

    def body(self) -> Markup:
        return render("handout.html", card=self, live=True)

    def act(self, name: str, value: str, content: bytes = b"") -> Download:
        return self._file()

    def still(self) -> Shown:
        return Shown(render("handout.html", card=self, live=False), self.title)


def recipe() -> Handout:
    """How to build a test. The saved page adds lines to write on, and prints on one sheet."""
    needed = {points: cases_for_margin(points / 100) for points in (10, 5)}

    def page() -> Download:
        steps = render("recipe.html", needed=needed, blanks=True)
        text = render("recipe_page.html", title=_RECIPE, steps=steps)
        return {"name": "test-recipe.html", "type": "text/html", "text": str(text)}

    steps = render("recipe.html", needed=needed, blanks=False)
    return Handout(_RECIPE, steps, "Save the recipe as a page to print", page)


def answers_file(reviews: AnsweredReviews) -> Handout:
    """Wordings A and B as an old and a new model, in a file for the report."""
    columns = {
        "Actual": reviews.actual,
        "Old prediction": reviews.answers["A"],
        "New prediction": reviews.answers["B"],
        "Product": reviews.product,
        "Sentence": reviews.sentence,
    }

    def file() -> Download:
        rows = [columns, *zip(*columns.values(), strict=True)]
        text = csv_text(map(str, row) for row in rows)
        return {"name": "old-and-new-prompt.csv", "type": "text/csv", "text": text}

    about = Markup(
        "<p>A row for each of the {:,} sentences, with the columns {}. The sentences are from "
        "Hu and Liu (2004), under CC BY 4.0, and the ratings from Hutto and Gilbert (2014).</p>"
    ).format(len(reviews.actual), ", ".join(columns))
    return Handout("The model’s answers", about, "Save the answers as a CSV file", file)
