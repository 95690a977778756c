"""The widgets that put a question to the learner."""

from dataclasses import replace

from ipywidgets import Button, HBox, RadioButtons, Text

from lessons_lib.practice.questions import Number, Prediction, Question
from lessons_lib.views.card import Card, html, styled
from lessons_lib.views.templating import Shown, render


class QuestionCard(Card):
    def __init__(self, question: Question) -> None:
        self.question = question
        self._predicting = isinstance(question, Prediction)
        self.button = Button(
            description="Lock in my prediction" if self._predicting else "Check",
            button_style="primary",
        )
        self.reply = html("", "ba-live", "ba-reply")
        if question.choices:
            self.answer = styled(RadioButtons(options=question.choices, value=None), "ba-options")
            self.answer.observe(lambda _: self._withdraw_reply(), "value")
        else:
            unit = question.unit if isinstance(question, Number) else ""
            example = f"Number of {unit}" if unit else "Such as 45% or 9/20"
            self.answer = Text(placeholder=example, continuous_update=False)
            # The text arrives on Enter or on leaving the box, so either checks it.
            self.answer.observe(lambda _: self._judge(), "value")
        self.button.on_click(lambda _: self._judge())
        asked = html(render("question_text.html", question=question), "ba-label")
        super().__init__(
            [
                asked,
                styled(HBox([self.answer, self.button]), "ba-answer"),
                self.reply,
                html("" if self._predicting else render("question_help.html", question=question)),
            ]
        )
        styled(self, "ba-question", "ba-control")

    def still(self) -> Shown:
        question = self.question
        return Shown(
            render("question.html", question=question),
            " | ".join([f"{question.kind}: {question.text}", *question.choices]),
        )

    def _judge(self) -> None:
        feedback = self.question.check(self.answer.value)
        if feedback.verdict == "wrong" and self.question.revisit:
            pointer = f"Lesson {self.question.revisit} explains it."
            feedback = replace(feedback, message=f"{feedback.message} {pointer}")
        locked = self._predicting and feedback.verdict != "open"
        self.answer.disabled = self.button.disabled = locked
        self.reply.value = render(
            "locked.html" if locked else "feedback.html", feedback=feedback, question=self.question
        )

    def _withdraw_reply(self) -> None:
        self.reply.value = ""
