"""Questions whose wrong answers are each met with their own explanation."""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from markupsafe import Markup

from lessons_lib.cards import progress
from lessons_lib.cards.progress import Entry
from lessons_lib.cards.tasks import Task
from lessons_lib.practice import record, typed
from lessons_lib.practice.drawing import Draw, UnsuitableDrawError
from lessons_lib.practice.feedback import Feedback
from lessons_lib.practice.skills import BRACKETS, Skill, SlipKind
from lessons_lib.views.grid import Grid, grid_table
from lessons_lib.views.wording import cost_text, percent

if TYPE_CHECKING:
    from lessons_lib.practice.cards import QuestionCard

_MOST_DRAWS = 5_000


@dataclass(frozen=True)
class Option:
    text: str
    reply: str
    right: bool = False
    slip: SlipKind | None = None


class Wrong(NamedTuple):
    """The value that a slip leads to. `on_show` if the slip is to copy it from the question."""

    value: float
    kind: SlipKind
    reply: str
    on_show: bool = False


@dataclass(frozen=True, kw_only=True)
class Question(Task):
    """`revisit` is the number of the lesson that a wrong answer is pointed back to.

    A `spare` question is in the extra practice, and not in its lesson.
    """

    text: str
    hint: str = ""
    table: Grid | None = None
    skill: Skill | None = None
    revisit: str = ""
    spare: bool = False
    another: Callable[[Draw], Any] | None = None

    kind = "Question"

    @property
    def wording(self) -> str:
        """All that is on show, other than the options."""
        rows = [self.table.headings, *self.table.rows] if self.table else []
        return "; ".join([self.text, *(cell for row in rows for cell in row)])

    @property
    def table_html(self) -> Markup:
        return grid_table(self.table) if self.table else Markup()

    @property
    def choices(self) -> list[str]:
        """What there is to pick from; nothing, if the answer is typed."""
        return []

    @property
    def right_answer(self) -> str:
        """As a learner would give it."""
        raise NotImplementedError

    @property
    def wrong_answers(self) -> list[tuple[str, str, SlipKind | None]]:
        """Each one that is foreseen: as a learner would give it, its reply, and its slip."""
        raise NotImplementedError

    @property
    def solution(self) -> str:
        raise NotImplementedError

    def check(self, answer: Any) -> Feedback:
        raise NotImplementedError

    def collisions(self) -> Iterator[str]:
        """The ways in which one answer could be taken for another."""
        raise NotImplementedError

    def varied(self, another: Callable[[Draw], Self]) -> Self:
        """The same question, offering "Another one"."""
        return replace(self, another=another)

    def version(self, seed: int) -> Self:
        """Seed 0 is the question itself. Any other gives new numbers, always the same ones."""
        if not seed or not self.another:
            return self
        draw = Draw(seed)
        for _ in range(_MOST_DRAWS):
            with suppress(UnsuitableDrawError):
                drawn: Self = self.another(draw)
                draw.require(not any(drawn.collisions()) and drawn.wording != self.wording)
                return replace(drawn, skill=self.skill, revisit=self.revisit, another=self.another)
        raise ValueError(f"No suitable numbers could be drawn for “{self.text}”")

    def recalled(self, seed: int) -> Self:
        """One version, for a later lesson to ask."""
        if not (seed and self.another and self.skill):
            raise ValueError("This needs a varied question with a skill, and a seed above 0.")
        return replace(self.version(seed), revisit=self.skill.lesson, spare=False)

    def keep(self, **facts: Any) -> None:
        """Whatever else changes, the tries stay."""
        if self.key:
            super().keep(**facts, **self._history(progress.read(self.key)))

    def keep_try(self, seed: int, result: str, slip: SlipKind | None = None) -> None:
        """Only the first try at a version is kept."""
        if not (self.key and self.skill):
            return
        tries = self._tries()
        at, slip_id = record.time_after(tries), slip.id if slip else ""
        unproven = result == "right" and self.still_to_get_right() > 1
        tries.append(record.Try(self.key, self.skill.id, seed, at, result, slip_id, unproven))
        progress.write(self.key, progress.read(self.key) | record.as_stored(self.skill.id, tries))

    def still_to_get_right(self) -> int:
        """How many more new versions in a row earn the skill. One pick could be a lucky guess."""
        return max(1, record.PICKS_IN_A_ROW - record.run_of(self._tries())) if self.choices else 1

    def joined(self, here: Entry, there: Entry) -> Entry:
        return super().joined(here, there) | self._history(here, there)

    def as_card(self) -> "QuestionCard":
        # Imported here, since the card's module imports this one.
        from lessons_lib.practice.cards import QuestionCard

        return QuestionCard(self)

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        return self.as_card()._repr_mimebundle_(**options)

    def _tries(self) -> list[record.Try]:
        return record.tries_in({self.key: progress.read(self.key)})

    def _history(self, *entries: Entry) -> Entry:
        tries = [each for entry in entries for each in record.tries_in({self.key: entry})]
        return record.as_stored(self.skill.id, tries) if self.skill else {}


@dataclass(frozen=True, kw_only=True)
class Choice(Question):
    options: Sequence[Option]

    @property
    def choices(self) -> list[str]:
        return [option.text for option in self.options]

    @property
    def right_answer(self) -> str:
        (right,) = (option.text for option in self.options if option.right)
        return right

    @property
    def wrong_answers(self) -> list[tuple[str, str, SlipKind | None]]:
        return [(each.text, each.reply, each.slip) for each in self.options if not each.right]

    @property
    def solution(self) -> str:
        return f"{self.right_answer.removesuffix('.')}. {self.check(self.right_answer).message}"

    def check(self, answer: str | None) -> Feedback:
        for option in self.options:
            if option.text == answer:
                return Feedback("right" if option.right else "wrong", option.reply, option.slip)
        return Feedback("open", "Pick one of the answers first.")

    def collisions(self) -> Iterator[str]:
        return (
            f"“{text}” is offered twice" for text in self.choices if self.choices.count(text) > 1
        )


@dataclass(frozen=True, kw_only=True)
class Prediction(Choice):
    """A guess to commit to. It is not marked, and the comparison stays folded away."""

    kind = "Predict"


@dataclass(frozen=True, kw_only=True)
class Number(Question):
    """A typed answer: a share, a `decimal` score, or an amount if it has a `unit`.

    `answer` comes from the metrics, and `calculation` gets there by hand from the numbers on
    show. The tests hold one against the other. An estimate may be out by its `tolerance`.
    """

    answer: float
    working: str
    calculation: str = ""
    slips: Sequence[Wrong] = ()
    unit: str = ""
    decimal: bool = False
    tolerance: float = 0
    answer_on_show: bool = False

    @property
    def example(self) -> str:
        if self.unit:
            return f"Number of {self.unit}"
        return "Decimal or fraction" if self.decimal else "Percentage or fraction"

    @property
    def right_answer(self) -> str:
        return self.written(self.answer)

    @property
    def wrong_answers(self) -> list[tuple[str, str, SlipKind | None]]:
        return [(self.written(slip.value), slip.reply, slip.kind) for slip in self.slips]

    @property
    def solution(self) -> str:
        value = f"{self.right_answer} {self.unit}".strip()
        if self.calculation in ("", self.right_answer):
            return f"{value}. {self.working}"
        return f"{value}. {self.working} As a calculation: `{self.calculation}`."

    def written(self, value: float) -> str:
        """Someone who gets 172 for a share writes 172, and not 17,200%."""
        if self.unit or not 0 <= value <= 1:
            return cost_text(value)
        if self.decimal:
            return f"{value:.3g}"
        return percent(value) if 0.01 <= value <= 0.99 else f"{100 * value:.4g}%"

    def check(self, answer: object) -> Feedback:
        try:
            meant = typed.readings(str(answer), unit=self.unit)
        except typed.UnreadableError as error:
            return Feedback("open", str(error))
        if self._means(meant, self.answer):
            return Feedback("right", self.working)
        bracketed = [each for each in typed.with_brackets(str(answer)) if each.exact]
        if self._means(bracketed, self.answer):
            reply = (
                "The numbers are right, but the top or the bottom of the division needs brackets. "
                f"Without them it comes to {meant[0].value:.4g}."
            )
            return Feedback("wrong", reply, BRACKETS)
        matched = [slip for slip in self.slips if self._means(meant, slip.value)]
        if len(matched) == 1:
            return Feedback("wrong", matched[0].reply, matched[0].kind)
        if any(math.isclose(each.value, self.answer, rel_tol=0.03) for each in meant):
            advice = "Check each number that you used, and do not round until the end."
            return Feedback("wrong", f"That is close. {advice}")
        return Feedback("wrong", self.hint)

    def collisions(self) -> Iterator[str]:
        foreseen = [("the answer", self.answer, self.answer_on_show)]
        foreseen += [(slip.kind.id, slip.value, slip.on_show) for slip in self.slips]
        if undefined := [name for name, value, _ in foreseen if not math.isfinite(value)]:
            yield f"{undefined[0]} has no value"
            return
        for shown in typed.NUMBER.findall(self.wording):
            with suppress(typed.UnreadableError):
                meant = typed.readings(shown.rstrip(" %") if self.unit else shown, unit=self.unit)
                for name, value, on_show in foreseen:
                    if not on_show and self._means(meant, value):
                        yield f"{name} is the {shown} on show"
        for place, (name, value, _) in enumerate(foreseen):
            for spelling in self._roundings(value):
                meant = typed.readings(spelling, unit=self.unit)
                for other, other_value, _ in foreseen[:place] + foreseen[place + 1 :]:
                    if self._means(meant, other_value):
                        yield f"{spelling} could be {name} or {other}"

    def _means(self, meant: Sequence[typed.Reading], target: float) -> bool:
        coarsest = 0.01 if not self.unit else 1 if abs(target) >= 20 else 0.1
        return any(
            each.is_rounding_of(target, coarsest) or abs(each.value - target) < self.tolerance
            for each in meant
        )

    def _roundings(self, value: float) -> list[str]:
        """How people may type the value. A share often comes without its percent sign."""
        size = value if self.unit or abs(value) > 1 else 100 * value
        whole = [math.floor(size + 0.5), *([math.floor(size)] if size >= 10 else [])]
        return [f"{size:.2f}", f"{size:.1f}", *(str(each) for each in sorted(set(whole)) if each)]
