"""Questions whose wrong answers are each met with their own explanation."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from lessons_lib.cards.tasks import Task
from lessons_lib.practice.feedback import Feedback
from lessons_lib.practice.typed import UnreadableError, readings
from lessons_lib.views.wording import amount, percent

if TYPE_CHECKING:
    from lessons_lib.practice.cards import QuestionCard


@dataclass(frozen=True)
class Option:
    text: str
    reply: str
    right: bool = False


@dataclass(frozen=True, kw_only=True)
class Question(Task):
    """`revisit` is the number of the lesson that a wrong answer is pointed back to."""

    text: str
    hint: str = ""
    revisit: str = ""

    kind = "Question"

    @property
    def wording(self) -> str:
        return self.text

    @property
    def choices(self) -> list[str]:
        """What there is to pick from; nothing, if the answer is typed."""
        return []

    @property
    def solution(self) -> str:
        raise NotImplementedError

    def check(self, answer: Any) -> Feedback:
        raise NotImplementedError

    def as_card(self) -> "QuestionCard":
        # Imported here, since the card's module imports this one.
        from lessons_lib.practice.cards import QuestionCard

        return QuestionCard(self)

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        return self.as_card()._repr_mimebundle_(**options)


@dataclass(frozen=True, kw_only=True)
class Choice(Question):
    options: Sequence[Option]

    @property
    def choices(self) -> list[str]:
        return [option.text for option in self.options]

    @property
    def solution(self) -> str:
        (right,) = (option for option in self.options if option.right)
        return f"{right.text.removesuffix('.')}. {right.reply}"

    def check(self, answer: str | None) -> Feedback:
        for option in self.options:
            if option.text == answer:
                return Feedback("right" if option.right else "wrong", option.reply)
        return Feedback("open", "Pick one of the answers first.")


@dataclass(frozen=True, kw_only=True)
class Prediction(Choice):
    """A guess to commit to. It is not marked, and the comparison stays folded away."""

    kind = "Predict"


@dataclass(frozen=True, kw_only=True)
class Number(Question):
    """A typed answer: a share, or an amount if it has a `unit`.

    `slips` maps each value that a known mistake leads to onto the reply for that mistake.
    """

    answer: float
    working: str
    slips: Mapping[float, str] = field(default_factory=dict)
    unit: str = ""

    @property
    def example(self) -> str:
        return f"Number of {self.unit}" if self.unit else "Percentage or fraction"

    @property
    def solution(self) -> str:
        value = f"{amount(self.answer)} {self.unit}" if self.unit else percent(self.answer)
        return f"{value}. {self.working}"

    def check(self, answer: object) -> Feedback:
        try:
            meant = readings(str(answer), share=not self.unit, unit=self.unit)
        except UnreadableError as error:
            return Feedback("open", str(error))

        def matches(value: float, coarsest: float = 0.1 if self.unit else 0.01) -> bool:
            return any(reading.is_rounding_of(value, coarsest) for reading in meant)

        if matches(self.answer):
            return Feedback("right", self.working)
        for value, reply in self.slips.items():
            if matches(value):
                return Feedback("wrong", reply)
        if not self.unit and any(abs(r.value - self.answer) < 0.02 for r in meant):
            return Feedback("wrong", "That is close. Check the sum, and round to a whole percent.")
        return Feedback("wrong", self.hint)
