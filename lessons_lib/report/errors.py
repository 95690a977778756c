"""The one error that a report raises. Where a file has two readings, it carries a question."""

import shlex
from dataclasses import dataclass

from lessons_lib.metrics.columns.spelling import visible
from lessons_lib.report.choices import Choices

Option = tuple[str, str | tuple[str, str]]


@dataclass(frozen=True, init=False)
class Answer:
    """One reading of the file, and the options that choose it."""

    text: str
    options: tuple[Option, ...]

    def __init__(self, text: str, *options: Option) -> None:
        object.__setattr__(self, "text", visible(text))
        object.__setattr__(self, "options", options)

    def apply(self, choices: Choices) -> Choices:
        for option, value in self.options:
            choices = choices.with_option(option, value)
        return choices

    @property
    def flag(self) -> str:
        """What to add to the command."""
        words = []
        for option, value in self.options:
            texts = (value,) if isinstance(value, str) else value
            words += [flag_for(option), *map(_as_argument, texts)]
        return " ".join(words)

    def in_place_of(self, score: str) -> str:
        """Words to follow the options, if they replace the option that names the score."""
        return f" (in place of {score})" if "predicted" in dict(self.options) else ""

    @property
    def keywords(self) -> str:
        """What to add to the call of `evaluate`."""
        values: dict[str, list[str | tuple[str, str]]] = {}
        for option, value in self.options:
            values.setdefault(option, []).append(value)
        return ", ".join(
            f"{option}={given[0] if len(given) == 1 and isinstance(given[0], str) else given!r}"
            for option, given in values.items()
        )


class ReportError(ValueError):
    """`cause` says what was found and what to do, in words that suit a terminal and a panel.

    With `answers` it is a question. `setting` names the option that cures it, if no answer does.
    """

    def __init__(self, cause: str, *answers: Answer, setting: str | None = None) -> None:
        super().__init__(cause)
        self.cause, self.answers, self.setting = visible(cause), answers, setting

    def __str__(self) -> str:
        if answers := self.answers:
            lines = (f"  {a.text}: {a.keywords}{a.in_place_of('score=')}" for a in answers)
            return "\n".join([self.cause, *lines])
        return f"{self.cause} The keyword is {self.setting}=." if self.setting else self.cause


def flag_for(option: str) -> str:
    return "--" + option.replace("_", "-")


def _as_argument(text: str) -> str:
    # A leading space stops -x being read as an option, and PowerShell dropping an empty label.
    # It does no harm, since labels are trimmed when they are read.
    return shlex.quote(f" {text}" if text[:1] in "-" and text != "-" else text)
