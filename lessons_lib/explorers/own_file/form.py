"""A file and what the learner has said about it. Each input turns one `Choices` into the next."""

from contextlib import suppress
from dataclasses import replace
from typing import Any, cast

from lessons_lib.explorers.own_file import guesses
from lessons_lib.metrics.categories import MOST_CATEGORIES
from lessons_lib.report import (
    Answer,
    Cases,
    Choices,
    Label,
    Model,
    OpenFile,
    Report,
    ReportError,
    Table,
)
from lessons_lib.report.choices import Amount, Meaning

_MOST_ANSWERS = 6
_NO_COSTS: dict[str, Any] = {"miss_cost": None, "false_alarm_cost": None}
_NO_TARGET: dict[str, Any] = {"min_recall": None, "max_flags": None}


class Form:
    """It always holds either a `report` or the `error` that stands in the way of one."""

    def __init__(self, opened: OpenFile, choices: Choices) -> None:
        self.opened, self.choices = opened, choices
        self.table: Table | None = None
        self.cases: Cases | None = None
        self.report: Report | None = None
        self.error: ReportError | None = None
        self.sheets: list[str] = []
        self.labels: list[Label] = []
        self._positive_is_guessed = True
        self._settle()

    @property
    def answers(self) -> tuple[Answer, ...]:
        """Those on offer, if the report has a question."""
        return self.error.answers if self.error else ()

    @property
    def scored(self) -> bool:
        return any(model.kind == "score" for model in self.choices.models)

    @property
    def thresholds(self) -> list[Amount | None]:
        """One for each model: None where the learner has set none."""
        chosen = dict(enumerate(self.choices.thresholds))
        return [chosen.get(at) for at in range(len(self.choices.models))]

    @property
    def takes_confidence(self) -> bool:
        return len(self.choices.models) == 1 and not self.scored

    @property
    def in_use(self) -> Choices:
        """The choices without those whose inputs are out of sight, or that are half typed."""
        choices = self.choices
        priced = choices.positive and choices.miss_cost and choices.false_alarm_cost
        confidence = choices.confidence if self.takes_confidence else None
        pairs = zip(choices.models, choices.thresholds, strict=False)
        return replace(
            choices,
            confidence=confidence,
            thresholds=tuple(at if confidence or m.kind == "score" else None for m, at in pairs),
            **({} if priced else _NO_COSTS),
            **({} if self.scored else _NO_TARGET),
        )

    @property
    def actual_labels(self) -> list[Label]:
        return guesses.of_cases(self.labels)[:MOST_CATEGORIES]

    def labels_like(self, text: str) -> list[Label]:
        return [each for each in self.labels if text.strip().casefold() in each.shown.casefold()]

    def meanings(self, label: Label) -> list[tuple[str, str]]:
        """The values that `take` accepts for a label, each with its words."""
        others = [each.name for each in self.actual_labels if each != label and not each.same_as]
        return [
            ("positive", "Positive: a label to find"),
            ("negative", "Negative" if self.choices.positive else "A category of its own"),
            ("no answer", "No answer was given"),
            ("no case", "No case: leave its rows out"),
            *((f"={name}", f"The same as “{name}”") for name in others),
        ]

    def take(self, name: str, value: str) -> None:
        """`name` is a field of `Choices`, or else says which model or label it is about."""
        name, _, about = name.partition(":")
        old = self.choices
        match name:
            case "answer":
                for answer in self.answers:
                    if answer.text == value:
                        self.choices = answer.apply(old)
            case "again":
                self.choices = replace(old.without_answers(), positive=old.positive[:1])
            case "column" | "kind":
                if self.table:
                    self._take_model(self.table, int(about), name, value)
            case "positive":
                # Answers about the labels depended on the old positive class, so clear them.
                self._set(positive=(), negative=(), predicted_positive=(), assume=())
                self.choices = self.choices.saying(value, "positive") if value else self.choices
            case "label" if value.startswith("="):
                self.choices = old.equating(about, value[1:])
            case "label":
                self.choices = old.saying(about, cast(Meaning, value))
            case "actual":
                self.choices = replace(old.without_answers(), actual=value, positive=())
            case "min_recall" | "max_flags":
                aim = {**_NO_TARGET, "thresholds": ()} if value.strip() else {}
                self._set(**aim | {name: value.strip() or None})
            case "sheet" | "encoding":
                self.choices = old.without_answers()
                self._set(**{name: value or None})
            case "confidence":
                self._set(confidence=value or None, thresholds=())
            case _:
                self._set(**{name: value.strip() or None})
        if self.choices.positive != old.positive or name in ("actual", "positive"):
            self._positive_is_guessed = name == "actual"
        # These inputs can change the guess, unless the model's positive label has been named.
        relabelled = name in ("actual", "column", "kind", "again", "answer")
        self._settle(guess=relabelled and not self.choices.predicted_positive)

    def set_threshold(self, model: int, threshold: float | str | None) -> None:
        """Setting a threshold cancels any target. The other model keeps its present one."""
        thresholds = self.thresholds
        if self.report and (self.in_use.min_recall or self.in_use.max_flags):
            thresholds = [result.threshold for result in self.report.models]
        thresholds[model] = threshold
        self._set(thresholds=tuple(thresholds), **_NO_TARGET)
        self._judge()

    def _set(self, **values: Any) -> None:
        self.choices = replace(self.choices, **values)

    def _take_model(self, table: Table, at: int, part: str, value: str) -> None:
        models = list(self.choices.models)
        if part == "column":
            models[at : at + 1] = [guesses.model(table, value)] if value or not at else []
        else:
            was, found = models[at], guesses.roles(table)
            now = Model(was.column, "score" if value == "1" else "predicted")
            # A file with both labels and scores switches between the two columns.
            swap = found[now.kind] and was.column == found[was.kind]
            models[at] = Model(found[now.kind], now.kind) if swap else now
        kept = [None if n == at else each for n, each in enumerate(self.choices.thresholds)]
        self._set(models=tuple(models), thresholds=tuple(kept[: len(models)]))
        # What the labels mean still holds. The rest is asked again if it matters.
        self._set(predicted_positive=(), predicted_as=(), assume=())

    def _settle(self, *, guess: bool = False) -> None:
        """Read whatever the choices have put out of date, and judge."""
        last, self.labels = self.table, []
        self.table = self.cases = self.report = None
        try:
            self.table = self.opened.table(self.choices)
            self.sheets = list(self.table.sheets)
            if self.table is not last:
                self._guess_columns(self.table)
            if self.choices.actual:
                if self.table is not last or guess:
                    self._guess_positive()
                self.labels = self._read_labels()
        except ReportError as error:
            self.error = error
        else:
            self._judge()

    def _judge(self) -> None:
        self.cases = self.report = None
        try:
            if not self.choices.actual:
                raise ReportError("Choose the column that holds the actual labels.")
            if not self.choices.models[0].column:
                raise ReportError("Choose the column that holds what the model gave.")
            if not self.choices.positive:
                self._check_no_positive_is_needed()
            self.cases = self.opened.cases(self.in_use)
            self.report, self.error = self.opened.report(self.in_use), None
        except ReportError as error:
            self.error = error

    def _check_no_positive_is_needed(self) -> None:
        labels = self.actual_labels
        if self.scored:
            # Raises if the column holds case numbers, which is the likelier cause.
            self.opened.table(self.choices).labels(self.choices.actual)
            raise ReportError("Choose the label to find: the one that a high score points to.")
        if self._positive_is_guessed and labels[1:] and (sole := guesses.sole_answer(self.labels)):
            # Such a file holds only the flagged cases, or comes from a model that finds nothing.
            names = dict.fromkeys([sole, *(label.name for label in labels[:_MOST_ANSWERS])])
            raise ReportError(
                f"The model says “{sole}” for every case. Which label is it meant to find?",
                *(Answer(f"“{name}”", ("positive", name)) for name in names),
            )

    def _read_labels(self) -> list[Label]:
        models = tuple(model for model in self.choices.models if model.column)
        return self.opened.labels(replace(self.in_use, models=models))

    def _guess_columns(self, table: Table) -> None:
        """Another sheet or encoding keeps the columns that it still has."""
        old, found = self.choices, guesses.roles(table)
        used = [old.actual, *(model.column for model in old.models)]
        used += filter(None, [old.confidence, old.group, old.count])
        if set(used) <= set(table.columns):
            return
        self._positive_is_guessed = True
        self.choices = Choices(
            sheet=old.sheet,
            encoding=old.encoding,
            actual=found["actual"],
            confidence=found["confidence"] or None,
            miss_cost=old.miss_cost,
            false_alarm_cost=old.false_alarm_cost,
        )
        labels = []
        # Any error is raised again, and shown, when `_settle` reads the labels.
        with suppress(ReportError):
            if found["actual"] and found["score"] and found["predicted"]:
                # All in one pass, since each takes seconds on a long file.
                table.read([found["actual"], found["predicted"]], [found["score"]])
                labels = self._read_labels()
        self._set(models=guesses.models(table, labels))

    def _guess_positive(self) -> None:
        labels = self._read_labels()
        names = {label.name for label in labels if label.actual}
        gone = self.choices.positive and names.isdisjoint(self.choices.positive)
        if self._positive_is_guessed or gone:
            guess = guesses.positive(labels, self.choices.models)
            self._set(positive=(guess,) if guess else ())
