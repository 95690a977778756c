"""Fill the kit's templates. Every figure in them is worked out from the course's stories."""

import os
from pathlib import Path

from jinja2 import Environment

from lessons_lib import metrics, stories
from lessons_lib.practice.exercises import Exercise
from lessons_lib.practice.questions import Question
from lessons_lib.views import templating, wording
from lessons_lib.views.grid import grid_table
from lessons_lib.views.matrix import matrix_table, metric_cards
from scripts.course import LESSONS
from scripts.kit import line_up, pictures
from scripts.kit.lessons import read_lesson, wrong_answers
from scripts.kit.quizzes import LETTERS, QUIZZES
from scripts.kit.saving import save


def build(folder: str | os.PathLike[str]) -> Path:
    """Write the kit into `folder`, and return its front page. May raise KitError."""
    place = Path(os.path.expanduser(folder))
    save(pages(), place)
    return place / "index.html"


def pages() -> dict[str, str]:
    """Each file's name, and its HTML."""
    templates = _templates()
    names = ("index.html", "slides.html", "cheat-sheet.html", "cards.html", "answer-key.html")
    quiz = templates.get_template("quiz.html")
    return {name: templates.get_template(name).render() for name in names} | {
        f"quiz-{when}.html": quiz.render(when=when) for when in QUIZZES
    }


def _templates() -> Environment:
    templates = templating.templates_of("scripts.kit")
    templates.filters.update(
        counted=wording.counted, threshold=wording.threshold_text, wrong_answers=wrong_answers
    )
    templates.tests.update(
        question=lambda task: isinstance(task, Question),
        exercise=lambda task: isinstance(task, Exercise),
    )
    templates.globals.update(
        LETTERS=LETTERS,
        QUIZZES=QUIZZES,
        lessons={lesson.number: lesson for lesson in map(read_lesson, LESSONS)},
        desk=stories.service_desk,
        centre=stories.call_centre,
        fallout=stories.Fallout(),
        metrics=metrics,
        line_up=line_up,
        pictures=pictures,
        grid_table=grid_table,
        matrix_table=matrix_table,
        metric_cards=metric_cards,
    )
    return templates
