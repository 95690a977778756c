"""The card that puts a question to the learner."""

from dataclasses import replace

from markupsafe import Markup

from lessons_lib.cards.card import Card, render
from lessons_lib.cards.progress import Entry
from lessons_lib.practice.feedback import Feedback
from lessons_lib.practice.questions import Prediction, Question
from lessons_lib.views.templating import Shown

_LONGEST_ANSWER = 200


class QuestionCard(Card):
    kind = "ba-question"

    def __init__(self, question: Question) -> None:
        self.question = question
        self.predicting = isinstance(question, Prediction)
        self.answer = ""
        self.feedback: Feedback | None = None
        self._stored: Entry = {}

    @property
    def locked(self) -> bool:
        return self.predicting and self.feedback is not None and self.feedback.verdict != "open"

    @property
    def lesson(self) -> str:
        return self.question.key[:2]

    def body(self) -> Markup:
        question, feedback = self.question, self.feedback
        return render("live_question.html", card=self, question=question, feedback=feedback)

    def act(self, name: str, value: str, content: bytes = b"") -> None:
        if self.locked:
            return
        if name == "answer":
            choices = self.question.choices
            self.answer = choices[int(value)] if choices else value[:_LONGEST_ANSWER]
            self.feedback = None
            return
        verdict = self._judge().verdict
        if verdict != "open":
            # Trying a wrong answer afterwards, to read its reply, does not undo a right one.
            done = self.predicting or verdict == "right" or self.question.recall().get("done")
            self.question.keep(answer=self.answer, done=bool(done))
            self._stored = self.question.recall()

    def restore(self) -> None:
        if (stored := self.question.recall()) == self._stored:
            return
        self._stored, self.answer = stored, str(stored.get("answer", ""))[:_LONGEST_ANSWER]
        if self._judge().verdict == "open":
            self.answer, self.feedback = "", None

    def still(self) -> Shown:
        question = self.question
        return Shown(
            render("question.html", question=question),
            " | ".join([f"{question.kind}: {question.text}", *question.choices]),
        )

    def _judge(self) -> Feedback:
        feedback = self.question.check(self.answer)
        if feedback.verdict == "wrong" and self.question.revisit:
            pointer = f"Lesson {self.question.revisit} explains it."
            feedback = replace(feedback, message=f"{feedback.message} {pointer}")
        self.feedback = feedback
        return feedback
