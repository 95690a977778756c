"""The second step: which column is which, the positive class, the threshold and the costs."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from ipywidgets import Box, RadioButtons, Text

from lessons_lib.explorers.own_file import guesses
from lessons_lib.explorers.own_file.parts import Field, Status, picker, step
from lessons_lib.report import Cases, Table, read_cases
from lessons_lib.report.errors import UnmatchedLabelsError
from lessons_lib.report.labels import strays
from lessons_lib.report.text import listed, quoted
from lessons_lib.views.card import styled

_KINDS = [("A predicted label", "predicted"), ("A score", "score")]
_COLUMNS = ("actual", "predicted", "score", "confidence", "group")
_ROLES = {"actual": "actual label", "predicted": "predicted label", "positive": "label to find"}
_SCORE_TEST = "Do the negative cases have low numbers? Then it is a score."


def _number(label: str, hint: str) -> Field:
    return Field(label, Text(continuous_update=False), hint)


class Choices:
    """Calls `changed` when the learner changes one. `fields` are named as `evaluate` names them."""

    def __init__(self, changed: Callable[[], object]) -> None:
        self._changed = changed
        self._quiet = False
        self._guessed: set[str] = set()
        self._positive_for: tuple[str | None, ...] = ()
        self.status = Status()
        self.fields = {
            "kind": Field("What the model gave", RadioButtons(options=_KINDS), own_row=True),
            "actual": picker("Actual label", "What each case really was."),
            "predicted": picker("Predicted label", "What the model said it was."),
            "score": picker("Score", f"Rises with the positive class. {_SCORE_TEST}"),
            "confidence": picker(
                "Confidence", f"How sure it was of whichever label it gave. {_SCORE_TEST}"
            ),
            "positive": picker(
                "Label to find", "The actual label that the report counts as positive."
            ),
            "predicted_positive": picker(
                "The model's word for it", "The predicted label that means the label to find."
            ),
            "group": picker("Group", "Adds results for each group to the report."),
            "threshold": _number("Threshold in use", "Type one, or move the slider below."),
            "miss_cost": _number("Cost of a miss", "Optional. Give both, such as $200 and $15."),
            "false_alarm_cost": _number("Cost of a false alarm", "Optional."),
        }
        for name, field in self.fields.items():
            field.widget.observe(lambda _, name=name: self._chosen(name), "value")
        self.fields["predicted_positive"].show(False)
        grid = styled(Box([field.box for field in self.fields.values()]), "ba-controls")
        self.box = step("Say what the columns hold", grid, self.status.widget)

    def __getitem__(self, name: str) -> str | None:
        return self.fields[name].value

    def fill(self, **values: str) -> None:
        """Set fields without calling `changed`."""
        with self._quietly():
            for name, value in values.items():
                self.fields[name].widget.value = value

    def start(self, table: Table) -> None:
        """Drop every choice made for the last file, and guess afresh."""
        guess = guesses.guess_columns(table)
        kind = "score" if guesses.is_scored(table, guess) else "predicted"
        with self._quietly():
            for role in _COLUMNS:
                blank = "(none)" if role in ("confidence", "group") else "(choose a column)"
                self.fields[role].offer(table.columns, guess.get(role), blank)
        self._guessed = {role for role, column in guess.items() if column}
        self._positive_for = ()
        self.fields["predicted_positive"].show(False)
        self.fill(kind=kind, threshold="", miss_cost="", false_alarm_cost="")

    def cases(self, table: Table) -> Cases | str:
        """The cases, or a request for the choice that is still missing."""
        scored = self["kind"] == "score"
        for name in ("score", "threshold"):
            self.fields[name].show(scored)
        for name in ("predicted", "confidence"):
            self.fields[name].show(not scored)
        try:
            self._offer_positive(table)
        finally:
            for name in ("miss_cost", "false_alarm_cost"):
                self.fields[name].show(scored or bool(self["positive"]))
        if not (actual := self["actual"]):
            return "Choose the column of actual labels."
        if not (self["score"] or self["predicted"]):
            return f"Choose the column of {'scores' if scored else 'predicted labels'}."
        if scored and not self["positive"]:
            return "Choose the label to find: the positive class, which a high score points to."
        word = self.fields["predicted_positive"]
        others = {name: self[name] for name in (*_COLUMNS[1:], "positive", "predicted_positive")}
        try:
            return read_cases(table, actual=actual, **others)
        except UnmatchedLabelsError as error:
            if not (positive := self["positive"]):
                return "The two columns use different labels. Choose the label to find."
            with self._quietly():
                word.offer(error.predicted, None, "(choose a label)")
            word.show(True)
            return (
                "The two columns use different labels. Under “The model's word for it”, "
                f"choose the predicted label that means {quoted(positive)}."
            )

    def guesses(self) -> str:
        """Names each guess in use that the learner has not yet replaced."""
        made = [
            f"{quoted(value)} as the {_ROLES.get(name, name)}"
            for name in self.fields
            if name in self._guessed and (value := self[name])
        ]
        return f"Guessed, so check: {listed(made)}." if made else ""

    def cautions(self, cases: Cases) -> list[str]:
        if (score := self["score"]) and guesses.is_confidence(score):
            return [
                f"{quoted(score)} is named like a confidence. {_SCORE_TEST} If not, these "
                "results are wrong: choose “A predicted label”."
            ]
        named = score and guesses.named_label(score, cases.labels)
        if score and named and named != cases.positive:
            return [f"{quoted(score)} is named after {quoted(named)}, not the positive class."]
        return []

    def _offer_positive(self, table: Table) -> None:
        actual, score, field = self["actual"], self["score"], self.fields["positive"]
        if self._positive_for == (wanted := (actual, self["kind"], score)):
            return
        # A class that the learner chose is kept for as long as the labels are the same.
        own = self._positive_for[:1] == (actual,) and "positive" not in self._guessed
        kept = field.value if own else None
        blank = "(choose a label)" if self["kind"] == "score" else "(every category)"
        labels: dict[str, int] = {}
        self._positive_for = ()
        try:
            labels = table.labels(actual) if actual else {}
            self._positive_for = wanted
        finally:
            slips = strays(labels)
            main = [label for label in labels if label not in slips]
            with self._quietly():
                field.offer(labels, kept or guesses.guess_positive(main, score), blank)
        if not kept:
            self._guessed.add("positive")

    def _chosen(self, name: str) -> None:
        if not self._quiet:
            self._guessed.discard(name)
            if name == "score":
                self.fill(threshold="")
            # The match was made for other labels, and kept it could turn the results round.
            if name in ("kind", "actual", "predicted", "positive"):
                self.fields["predicted_positive"].show(False)
            self._changed()

    @contextmanager
    def _quietly(self) -> Iterator[None]:
        self._quiet = True
        try:
            yield
        finally:
            self._quiet = False
