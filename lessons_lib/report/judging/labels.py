"""What each label means: as the user said, or else by its one reasonable reading."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from lessons_lib.metrics.columns.spelling import NO, YES, cell_text, label_key
from lessons_lib.report.choices import MEANINGS, Choices, Meaning
from lessons_lib.report.judging.mentions import Sentences, tag_among
from lessons_lib.report.judging.naming import FEWEST_CASES
from lessons_lib.report.judging.vocabulary import Vocabulary
from lessons_lib.report.reading.gaps import is_error, is_gap
from lessons_lib.report.text import looks_like_a_number

EMPTY_CELL = "(empty cell)"


@dataclass(frozen=True)
class Label:
    """A label of the file, how many cases have it in each role, and what it means at present."""

    name: str
    spellings: tuple[str, ...]
    actual: int
    predicted: int
    meaning: Meaning
    same_as: str | None

    @property
    def shown(self) -> str:
        return self.name or EMPTY_CELL


class Meanings:
    """Methods take and return a label's key, which all its spellings share: `Choices.key`."""

    def __init__(self, words: Vocabulary, choices: Choices) -> None:
        self.words, self.choices = words, choices
        # What the user said that labels mean.
        self.said: dict[str, Meaning] = {
            choices.key(label): meaning
            for meaning, field in MEANINGS.items()
            for label in getattr(choices, field)
        }
        self.same_as = self._keyed(choices.same_as)
        self.predicted_as = self._keyed(choices.predicted_as)
        self._explained = set(self.said)
        self.gaps = self._gaps()
        # The labels that cases really have, commonest first.
        self.real = {key: cases for key, cases in words.actual.items() if self.is_label(key)}
        self.positive = [choices.key(label) for label in choices.positive] or self._usual_positive()
        self._explained |= self._opposites()
        if "tags" in choices.assume:
            self.same_as |= self.tags
        if "sentences" in choices.assume:
            self.predicted_as |= self.replies

    def name(self, key: str) -> str:
        """The file's spelling, or the user's for a label that the file lacks."""
        if key in self.words.names:
            return self.words.names[key] or EMPTY_CELL
        typed = (label for label in self.typed if self.choices.key(label) == key)
        return cell_text(next(typed, key))

    @property
    def typed(self) -> list[str]:
        """The labels that the user named as positive, or as what another label means."""
        pairs = self.choices.same_as + self.choices.predicted_as
        return [*self.choices.positive, *self.choices.predicted_positive, *(to for _, to in pairs)]

    def is_label(self, key: str) -> bool:
        """False for an empty cell, a word such as NULL, and what the user ruled out."""
        return key not in self.gaps and self.said.get(key) not in ("no answer", "no case")

    def is_settled(self, key: str) -> bool:
        """Whether the label's meaning is known, so that no question about it is left."""
        return key in self._explained or key in self.same_as or key in self.predicted_as

    def resolved(self, key: str, *, predicted: bool) -> str:
        """The label that this one stands for, by the user's "same as" answers.

        If those form a circle, every label in it gives the same one.
        """
        chain = [self.predicted_as.get(key, key) if predicted else key]
        while (other := self.same_as.get(chain[-1])) is not None:
            if other in chain:
                return min(chain[chain.index(other) :])
            chain.append(other)
        return chain[-1]

    def meaning(self, key: str) -> Meaning:
        """Pass the result of `resolved`, so that a label has the meaning of the one it equals."""
        if key in self.positive:
            return "positive"
        return self.said.get(key, "no answer" if key in self.gaps else "negative")

    @cached_property
    def tags(self) -> dict[str, str]:
        """Cells that list several tags, each with the tag that would count."""
        actual, predicted = self.words.actual, self.words.predicted
        open_keys = [k for k in self.words.names if self.is_label(k) and not self.is_settled(k)]
        found: dict[str, str] = {}
        for key in (key for key in open_keys if not looks_like_a_number(key)):
            # With no positive class, a list that the model gives too is a category like any other.
            if self.positive or not (key in actual and key in predicted):
                name, wanted = self.words.names[key], self.positive or self.real
                if tag := tag_among(name, wanted, any_level=bool(self.positive)):
                    found[key] = tag
        # A label that the model never gives, such as "Security (phishing)", may mean Security too.
        unanswered = [key for key in open_keys if key not in predicted and key not in self.positive]
        return self._named_in(unanswered, self.positive) | found

    @cached_property
    def replies(self) -> dict[str, str]:
        """Answers such as "Category: Security", each with the label that it names."""
        return self._named_in(self.strangers, self.real)

    def _named_in(self, keys: Iterable[str], labels: Iterable[str]) -> dict[str, str]:
        by_spelling = {label_key(label): label for label in labels}
        sentences = Sentences(by_spelling)
        found = {k: sentences.label_in(label_key(k)) for k in keys if not looks_like_a_number(k)}
        return {key: by_spelling[label] for key, label in found.items() if label is not None}

    @property
    def strangers(self) -> list[str]:
        """Labels that the model gives but no case really has, and whose meaning is still open."""
        return [
            key
            for key, _ in self.words.predicted.most_common()
            if key not in self.real and self.is_label(key) and not self.is_settled(key)
        ]

    def listed(self) -> list[Label]:
        actual, predicted, labels = self.words.actual, self.words.predicted, []
        own_words = set(map(self.choices.key, self.choices.predicted_positive))
        for key, name in self.words.names.items():
            other = self.resolved(key, predicted=key not in actual)
            if key in own_words and key not in actual and self.positive:
                other = self.positive[0]
            labels.append(
                Label(
                    name,
                    tuple(self.words.spellings[key]),
                    actual.get(key, 0),
                    predicted[key],
                    self.meaning(other),
                    None if other == key else self.name(other),
                )
            )
        return sorted(labels, key=lambda label: (-label.actual, -label.predicted))

    def _keyed(self, pairs: Iterable[tuple[str, str]]) -> dict[str, str]:
        return {self.choices.key(label): self.choices.key(other) for label, other in pairs}

    def _gaps(self) -> set[str]:
        """The keys that mean "no value", unless the user has said what they mean."""
        names = self.words.names
        gaps = {key for key, name in names.items() if is_gap(name)}
        # Beside "+", a dash is the negative label.
        if "+" in names:
            gaps.discard("-")
        words = [key for key in gaps if key and not is_error(names[key])]
        # A file of "Spam" and "N/A" alone needs that word as its second label.
        if len(words) == 1 and len(names) - len(gaps) == 1 and words[0] in self.words.actual:
            gaps.remove(words[0])
        return gaps - self.said.keys() - self.same_as.keys()

    def _opposites(self) -> set[str]:
        """Labels such as "Pas urgent" or "Defect free", which hold the positive label's name.

        In a column of two labels, the second is the negative one, whatever its language.
        """
        found = set()
        for cases in self.words.cases:
            labels = list(filter(self.is_label, cases))
            main = {*labels[:2], *(key for key in labels if cases[key] >= FEWEST_CASES)}
            others = main.difference(self.positive)
            if len(main) == 2 and len(others) == 1 and cases[labels[1]] > 1:
                [positive], [other] = main - others, others
                is_a_list = tag_among(other, [positive], any_level=False)
                if positive in other and not is_a_list and not looks_like_a_number(other):
                    found.add(other)
        return found

    def _usual_positive(self) -> list[str]:
        """A score needs a positive class, and in a column of yes and no that is the yes."""
        has_score = any(model.kind == "score" for model in self.choices.models)
        main = [key for key in self.real if not self.is_settled(key)][:2]
        return [YES] if has_score and main and set(main) <= {YES, NO} else []
