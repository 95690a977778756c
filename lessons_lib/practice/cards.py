"""The card that puts a question to the learner."""

import secrets
from dataclasses import replace

from markupsafe import Markup

from lessons_lib.cards import progress
from lessons_lib.cards.card import Card, render
from lessons_lib.cards.progress import Entry
from lessons_lib.practice import record, typed
from lessons_lib.practice.feedback import Feedback
from lessons_lib.practice.questions import Prediction, Question
from lessons_lib.views.templating import Shown

# A question opens with its setting, so two that open alike have the same one.
_OPENING = slice(20)


class QuestionCard(Card):
    """Shows one `version` of its question at a time.

    A `drill` keeps the learner's tries, but leaves the question in its lesson as it was.
    """

    kind = "ba-question"
    feedback: Feedback | None

    def __init__(self, question: Question, *, drill: bool = False) -> None:
        self.question, self.drill = question, drill
        self.predicting = isinstance(question, Prediction)
        self._stored: Entry = {}
        self._show(0)

    @property
    def locked(self) -> bool:
        return self.predicting and self.feedback is not None and self.feedback.verdict != "open"

    @property
    def lesson(self) -> str:
        return self.question.key[:2]

    def body(self) -> Markup:
        question, feedback = self.version, self.feedback
        return render("live_question.html", card=self, question=question, feedback=feedback)

    def act(self, name: str, value: str, content: bytes = b"") -> None:
        if self.locked:
            return
        if name == "answer":
            choices = self.version.choices
            self.answer = choices[int(value)] if choices else " ".join(value.split())
            self.answer, self.feedback = self.answer[: typed.LONGEST + 1], None
        elif name == "check":
            self._check()
        elif name == "reveal":
            self.question.keep_try(self.seed, "shown")
        elif name == "another":
            self._show_another()
            self._keep_place()
        elif name == "first":
            self._show(0)
            self._keep_place()

    def restore(self) -> None:
        if self.drill or (place := self._place()) == self._stored:
            return
        self._stored = place
        self._show(place["seed"] if record.is_seed(place["seed"]) else 0)
        answer = place["answer"]
        if place["drawn"] != self.version.fingerprint:
            self._show(0)
        elif isinstance(answer, str) and answer.isprintable():
            feedback = self.version.check(answer)
            if feedback.verdict != "open":
                self.answer = answer
                self._reply(feedback)

    def still(self) -> Shown:
        question = self.question
        return Shown(
            render("question.html", question=question),
            " | ".join([f"{question.kind}: {question.wording}", *question.choices]),
        )

    def _show(self, seed: int) -> None:
        self.seed = seed if self.question.another else 0
        self.version = self.question.version(seed)
        self.answer = self.standing = ""
        self.feedback = None

    def _show_another(self) -> None:
        """The seed is random, so that neighbours in a class get different numbers."""
        before = self.version.text[_OPENING]
        for _ in range(5):
            self._show(secrets.choice(record.SEEDS[1:]))
            if self.version.text[_OPENING] != before:
                return

    def _check(self) -> None:
        feedback = self.version.check(self.answer)
        if feedback.verdict != "open":
            self.question.keep_try(self.seed, feedback.verdict, feedback.slip)
            self._keep_place(done=self.predicting or feedback.verdict == "right")
        self._reply(feedback)

    def _reply(self, feedback: Feedback) -> None:
        if feedback.verdict == "wrong" and self.question.revisit:
            pointer = f"Lesson {self.question.revisit} explains it."
            feedback = replace(feedback, message=f"{feedback.message} {pointer}")
        self.feedback = feedback
        self.standing = self._standing() if feedback.verdict == "right" else ""

    def _standing(self) -> str:
        question = self.question
        if not (question.key and question.skill and question.another):
            return ""
        if question.skill.id in record.earned(record.tries_in(progress.entries())):
            return f"You have earned the skill “{question.skill.name}”."
        left = question.still_to_get_right()
        more = "another one" if left == 1 else f"{left} more in a row"
        return f"To earn the skill “{question.skill.name}”, get {more} right at the first try."

    def _place(self) -> Entry:
        stored = self.question.recall()
        return {name: stored.get(name) for name in ("seed", "drawn", "answer")}

    def _keep_place(self, *, done: bool = False) -> None:
        if self.drill:
            return
        # Trying a wrong answer afterwards, to read its reply, does not undo a right one.
        done = done or bool(self.question.recall().get("done"))
        drawn = self.version.fingerprint
        self.question.keep(done=done, seed=self.seed, drawn=drawn, answer=self.answer)
        self._stored = self._place()
