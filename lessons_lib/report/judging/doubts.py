"""The questions about labels. Each is asked only if its answers give different figures.

A label is known by its key, which all its spellings share. `real` is the labels in the actual
column and `given` those in a model's, each with its cases. A stranger is a label that the model
gives but that no case really has.
"""

import re
from collections.abc import Collection, Iterator
from functools import cached_property

from lessons_lib.metrics.columns.arrays import Mask
from lessons_lib.metrics.columns.labels import share_no_label
from lessons_lib.metrics.columns.spelling import NO, YES, name_key
from lessons_lib.metrics.paired import fisher_p_value
from lessons_lib.metrics.ratios import share
from lessons_lib.report.choices import Meaning
from lessons_lib.report.errors import Answer, ReportError
from lessons_lib.report.judging.columns import Columns
from lessons_lib.report.judging.labels import Meanings
from lessons_lib.report.judging.mentions import is_misspelling, is_short_for
from lessons_lib.report.judging.naming import FEWEST_CASES
from lessons_lib.report.judging.vocabulary import Counts, cases_in
from lessons_lib.report.reading.decoding import described
from lessons_lib.report.reading.gaps import may_be_a_label
from lessons_lib.report.reading.table import Table
from lessons_lib.report.text import listed, looks_like_a_number, quoted, suggestion
from lessons_lib.views.wording import counted

_NOT_YET_KNOWN = re.compile(
    r"unknown|unsure|unclear|undecided|tb[cd]|pending|skip(ped)?|missing|to ?do|in review"
    r"|inconclusive|undetermined|ambiguous|disputed|needs review|(can.?t|cannot) (tell|say)"
    r"|(un|not (yet )?)(label?led|reviewed|checked|sure|set|rated)"
)
_MOST_ANSWERS = 8
# A synonym meets the positive label nearly as often as that label does, and beyond chance.
_NEARLY, _CHANCE = 0.75, 0.001
# A cap on the search for misspellings, since replies in sentences give thousands of labels.
_MOST_COMPARED = 500


class Doubts:
    """Iterate over it for the open questions. Each method yields those of one kind."""

    def __init__(
        self, table: Table, columns: Columns, meanings: Meanings, counts: Counts | None
    ) -> None:
        self._table, self._columns, self._counts = table, columns, counts
        self._meanings, self._words = meanings, meanings.words
        self._assume, self._positive = meanings.choices.assume, meanings.positive
        self._actual, self._predicted = quoted(columns.actual.name), self._words.predicted

    def __iter__(self) -> Iterator[ReportError]:
        """In the order in which to ask them, since an early answer may settle a later doubt."""
        yield from self._encoding()
        yield from self._letter_case()
        yield from self._gaps()
        yield from self._tags()
        yield from self._sentences()
        yield from self._typed_labels()
        yield from self._codings()
        yield from self._misspellings()
        yield from self._odd_actual_labels()
        yield from self._synonyms()

    def _quoted(self, key: str) -> str:
        return quoted(self._words.names[key]) if key else "an empty cell"

    def _holds(self, cases: dict[str, int]) -> str:
        shown = (f"{quoted(self._meanings.name(key))} ({n:,})" for key, n in cases.items())
        return listed(shown, _MOST_ANSWERS)

    def _changes_figures(self, key: str, other: str) -> bool:
        """Whether reading one label as the other matters. Two negative labels count alike."""
        return not self._positive or (key in self._positive) != (other in self._positive)

    def _encoding(self) -> Iterator[ReportError]:
        """A wrong guess garbles letters. That matters where it could join labels or part them."""
        if not (guess := self._table.guessed_encoding):
            return
        # Labels with the same ASCII letters and different other letters may be one label, garbled.
        alike: dict[str, set[str]] = {}
        for key, spellings in self._words.spellings.items():
            for text in (text for text in spellings if not text.isascii()):
                frame = re.sub(r"[^\x00-\x7f]+", "?", text).lower()
                letters = re.sub(r"[\x00-\x7f]", "", text)
                found = alike.setdefault(key if 2 * len(letters) > len(text) else frame, set())
                found.add(letters)
                if len(found) > 1 or _is_also_utf8(text, guess):
                    yield ReportError(
                        f"The file was taken for {described(guess)}, which is a guess, and the "
                        f"counts depend on it. Is the label {quoted(text)} spelled rightly?",
                        Answer("Yes", ("encoding", guess)),
                        Answer("No, read it as Unicode", ("encoding", "utf-8")),
                        setting="encoding",
                    )

    def _letter_case(self) -> Iterator[ReportError]:
        """Spellings are merged without a question, unless that leaves nothing to tell apart."""
        if {"exact-spelling", "any-spelling"} & set(self._assume):
            return
        labels = list(filter(self._meanings.is_label, self._words.names))
        for key in labels:
            spellings = self._words.spellings[key]
            forms = set(map(name_key, spellings))
            if len(labels) == 1 and len(spellings) > 1 and len(forms) == 1:
                why = "differ only in capitals or marks, and there is no other label"
            elif key in (YES, NO) and forms >= {key} and forms & {"y", "n"} and "2" in labels:
                why = "could be one answer, but the other labels are not yes and no"
            else:
                continue
            yield ReportError(
                f"{listed(map(quoted, spellings), _MOST_ANSWERS)} {why}. Are they different?",
                Answer("Yes, keep every spelling apart", ("assume", "exact-spelling")),
                Answer("No, they are one label", ("assume", "any-spelling")),
            )

    def _gaps(self) -> Iterator[ReportError]:
        """An empty cell, or a word such as "-" or "NA", that may be a category of its own."""
        words, real = self._words, self._meanings.real
        has_one_label = sum(cases > 1 for cases in real.values()) < 2
        for key in (key for key in words.actual if key in self._meanings.gaps):
            name, cases = words.names[key], words.actual[key]
            is_commonest = all(next(iter(column)) == key for column in words.cases)
            # One or two empty cells are just unlabelled cases, and not worth a question.
            is_much = cases > 1 if key else cases >= FEWEST_CASES or (cases > 1 and len(real) == 1)
            if self._is_written_as_missing(name):
                continue
            if may_be_a_label(name):
                is_doubtful = is_commonest or self._is_often_agreed_on(key)
            else:
                is_doubtful = is_commonest and bool(self._columns.predicted)
            if real and (is_doubtful or (has_one_label and is_much)):
                yield ReportError(
                    f"In {self._actual}, {counted(cases, 'case')} have {self._quoted(key)}. It "
                    "could be a category, such as “nothing found”, or mean no value. Which is it?",
                    Answer("A category: judge those cases", ("negative", name)),
                    Answer("No value: nobody has labelled them", ("no_answer", name)),
                )

    def _is_often_agreed_on(self, key: str) -> bool:
        """A word that both columns often have in the same row is probably a label."""
        words = self._words
        if key not in self._predicted:
            return False
        both = words.where(0, key.__eq__) & words.where(1, key.__eq__) & words.kept
        return cases_in(both, self._counts) >= min(FEWEST_CASES, sum(words.actual.values()) / 10)

    def _is_written_as_missing(self, word: str) -> bool:
        """The R language writes labels in quotation marks, and a missing value as a bare NA."""
        quotes, real = self._table.source.ever_quotes, list(self._meanings.real)[:_MOST_ANSWERS]
        return word == "NA" and not quotes(word) and all(quotes(self._words.names[k]) for k in real)

    def _tags(self) -> Iterator[ReportError]:
        """Cells that hold several labels, or a label with a remark."""
        if {"tags", "no-tags"} & set(self._assume):
            return
        # The question about sentences covers an answer that it would read in the same way.
        tags = dict(self._meanings.tags.items() - self._meanings.replies.items())
        if not tags:
            return
        key = max(
            sorted(tags), key=lambda key: self._words.actual.get(key, 0) + self._predicted[key]
        )
        tag = quoted(self._meanings.name(tags[key]))
        yes = "Yes, a list counts as the first category in it"
        yield ReportError(
            f"Some cells hold a label among other tags or words, such as {self._quoted(key)}. "
            f"Does that count as {tag}?",
            Answer(f"Yes, any such cell is {tag}" if self._positive else yes, ("assume", "tags")),
            Answer("No, each such cell is a label of its own", ("assume", "no-tags")),
        )

    def _sentences(self) -> Iterator[ReportError]:
        """Answers such as "Category: Security", as a language model gives."""
        if {"sentences", "no-sentences"} & set(self._assume) or self._has_own_words():
            return
        replies = self._meanings.replies
        telling = [key for key, label in replies.items() if self._changes_figures(key, label)]
        if telling:
            label = quoted(self._meanings.name(replies[telling[0]]))
            cases = counted(sum(self._predicted[key] for key in replies), "answer")
            yield ReportError(
                f"A label stands inside a longer text in {cases}, such as "
                f"{self._quoted(telling[0])}. Does that count as {label}?",
                Answer("Yes, take the one label that an answer names", ("assume", "sentences")),
                Answer("No, such an answer is no label", ("assume", "no-sentences")),
            )

    def _has_own_words(self) -> bool:
        """Whether the user has named the model's word for the positive class."""
        return bool(self._meanings.choices.predicted_positive)

    def _typed_labels(self) -> Iterator[ReportError]:
        """Refusals for a missing positive class, and for a typed label that no row has."""
        meanings = self._meanings
        holds = f"The column {self._actual} holds: {self._holds(meanings.real)}."
        if not self._positive and len(self._columns.predicted) < len(self._columns.models):
            yield ReportError(
                f"Choose the positive class: the label a high score points to. {holds}",
                setting="positive",
            )
        labels = [name for key, name in self._words.names.items() if meanings.is_label(key)]
        present = {meanings.resolved(key, predicted=False) for key in self._words.names}
        for key in (key for key in self._positive if key not in present):
            # Let a file pass that has one label, unlike the wanted one: it has no positive case.
            nearest = suggestion(wanted := meanings.name(key), labels)
            is_garbled = self._table.guessed_encoding and not wanted.isascii()
            if nearest or len(labels) > 1 or not wanted or is_garbled:
                yield self._table.not_found(
                    f"No row has the label {quoted(wanted)}.{nearest} {holds}"
                )
        others = [label for label, _ in meanings.choices.same_as + meanings.choices.predicted_as]
        for key in [*meanings.said, *map(meanings.choices.key, others)]:
            # Refuse only a likely typing slip. A saved command may name a label that is gone.
            near = [known for known in self._words.names if is_misspelling(key, known)]
            if key not in self._words.names and key not in self._positive and near:
                yield ReportError(
                    f"No row has the label {quoted(key)}. Did you mean {self._quoted(near[0])}?"
                )

    def _codings(self) -> Iterator[ReportError]:
        """Columns that use different words or codes for the same labels, such as 1/2 and 0/1."""
        meanings = self._meanings
        if self._has_own_words() or "same-labels" in self._assume:
            return
        real = _merged(meanings, meanings.real, predicted=False)
        for cells, cases in zip(self._columns.predicted, self._words.cases[1:], strict=True):
            given = _merged(meanings, cases, predicted=True)
            enough = min(FEWEST_CASES, sum(given.values()) / 10)
            strangers = [k for k in meanings.strangers if k in given and given[k] >= enough]
            unused = [key for key in real if key not in given and real[key] >= enough]
            both = (
                f"{self._actual} holds {self._holds(real)}, and {quoted(cells.name)} holds "
                f"{self._holds(given)}."
            )
            if real.keys() == {YES, NO} and sum(map(looks_like_a_number, given)) > 3:
                yield ReportError(f"{both} If those are scores, choose the column as the score.")
            if share_no_label(real, given):
                yield self._matching(f"The columns have no label in common: {both}", real, given)
            if not (strangers and unused):
                continue
            if self._positive:
                # Other words for negative labels change no figure, but other codes may.
                are_codes = all(map(looks_like_a_number, (strangers[0], next(iter(given)))))
                is_doubtful = are_codes or set(self._positive) <= set(unused)
            else:
                is_doubtful = len(unused) <= len(strangers)
            if is_doubtful:
                yield self._matching(
                    f"The columns may use different words for the same labels: {both}",
                    real,
                    given,
                    Answer("Read both as they are written", ("assume", "same-labels")),
                )

    def _matching(
        self, cause: str, real: dict[str, int], given: dict[str, int], *more: Answer
    ) -> ReportError:
        """The question of which answer means which label, in the fewest steps."""
        name = self._meanings.name
        if self._positive and real.keys().isdisjoint(self._positive):
            return ReportError(f"{cause} {self._actual} must hold each case's true label.", *more)
        if self._positive and len(given) <= _MOST_ANSWERS:
            wanted = quoted(name(self._positive[0]))
            answers = [
                Answer(f"{quoted(name(key))} means {wanted}", ("predicted_positive", name(key)))
                for key in given
            ]
            return ReportError(f"{cause} Which answer means {wanted}?", *answers, *more)
        if partners := _partners(real, given):
            pairs = [(name(answer), name(label)) for answer, label in partners.items()]
            text = listed((f"{quoted(a)} means {quoted(b)}" for a, b in pairs), 3)
            return ReportError(cause, Answer(text, *(("predicted_as", p) for p in pairs)), *more)
        strangers = [key for key in given if key not in real and not self._meanings.is_settled(key)]
        unused = [key for key in real if key not in given]
        if not strangers or len(unused) > _MOST_ANSWERS or len(strangers) > 2 * _MOST_ANSWERS:
            return ReportError(f"{cause} Use the same labels in both.", *more, setting="same_as")
        word = name(strangers[0])
        answers = [
            Answer(f"It means {quoted(name(key))}", ("predicted_as", (word, name(key))))
            for key in unused
        ]
        return ReportError(f"{cause} What does the answer {quoted(word)} mean?", *answers, *more)

    def _odd_actual_labels(self) -> Iterator[ReportError]:
        """Actual labels that may be no category, such as "TBD" or a stray number."""
        for key in filter(self._is_odd, self._meanings.real):
            name, cases = self._words.names[key], counted(self._meanings.real[key], "case")
            label = "A negative case" if self._positive else "A category"
            wanted = [self._meanings.name(key) for key in self._positive[:1]]
            yield ReportError(
                f"In {self._actual}, the label {quoted(name)} ({cases}) is unlike the others. "
                "What does it mean?",
                Answer(f"{label}: judge it", ("negative", name)),
                *(Answer(f"The same as {quoted(to)}", ("same_as", (name, to))) for to in wanted),
                Answer("The truth is not known", ("no_answer", name)),
                Answer("It is no case, but a total or a note", ("no_case", name)),
            )

    def _is_odd(self, key: str) -> bool:
        real = self._meanings.real
        if self._meanings.is_settled(key) or key in (YES, NO):
            return False
        main = set(list(real)[:2])
        if looks_like_a_number(key) and real[key] < FEWEST_CASES:
            # Perhaps a total whose title is in a language that the reader does not know.
            return main == {YES, NO} or not any(map(looks_like_a_number, main))
        if self._predicted[key] >= min(real[key], FEWEST_CASES):
            return False
        # Beside yes and no, a third label is suspect, unless the labels are codes: 0, 1, 2.
        is_third = self._positive == [YES] and NO in real and "2" not in real
        # So is a third label when the model gives just the other two, such as "open".
        if self._positive and len(real) == 3 and real[key] >= FEWEST_CASES:
            is_third |= set(filter(self._meanings.is_label, self._predicted)) == real.keys() - {key}
        return is_third or bool(_NOT_YET_KNOWN.fullmatch(key)) or self._is_like_a_heading(key)

    def _is_like_a_heading(self, key: str) -> bool:
        """A survey tool writes a second header: one row whose two cells occur nowhere else."""
        words, strangers = self._words, self._meanings.strangers
        stands_out = words.actual[key] == 1 and max(words.actual.values()) >= FEWEST_CASES
        if not (stands_out and 0 < len(strangers) < FEWEST_CASES):
            return False
        is_alone = words.where(
            1, lambda answer: answer in strangers and words.cases[1].get(answer) == 1
        )
        return bool((words.kept & words.where(0, key.__eq__) & is_alone).any())

    def _misspellings(self) -> Iterator[ReportError]:
        """A label that only one column has, and that is spelled nearly like a commoner one."""
        meanings, real = self._meanings, self._meanings.real
        in_one_column = [key for key in real if key not in self._predicted]
        in_one_column += [] if self._has_own_words() else meanings.strangers
        for key in (key for key in in_one_column[:_MOST_COMPARED] if not meanings.is_settled(key)):
            for other in self._positive or real:
                is_commoner = real.get(other, 0) > real.get(key, 0) or other in self._predicted
                is_near = is_misspelling(key, other) or is_short_for(key, other)
                if key != other and is_commoner and is_near:
                    names = meanings.name(key), meanings.name(other)
                    yield ReportError(
                        f"Is {quoted(names[0])} another spelling of {quoted(names[1])}?",
                        Answer("Yes, count them as one", ("same_as", names)),
                        Answer("No, it is another label", ("negative", names[0])),
                    )

    def _synonyms(self) -> Iterator[ReportError]:
        """A label that only one column has, and that behaves like the positive one."""
        if not self._positive or not self._columns.predicted or self._has_own_words():
            return
        meanings, wanted = self._meanings, self._meanings.name(self._positive[0])
        only_actual = [key for key in meanings.real if key not in self._predicted]
        if len(meanings.real) - len(only_actual) > 2:
            # A model of many categories often takes a rare one for a common one every time.
            only_actual = []
        findings = (
            "The model never says {0}, but calls such cases {1} about as often as real {1} cases.",
            "When the model says {0}, the case is {1} about as often as when it says {1}.",
        )
        for column, keys in enumerate([only_actual, meanings.strangers]):
            cases = self._words.cases[column]
            for key in keys[:_MOST_COMPARED]:
                is_open = not meanings.is_settled(key) and key not in self._positive
                if (
                    is_open
                    and cases.get(key, 0) >= FEWEST_CASES
                    and self._is_like_positive(column, key)
                ):
                    name = meanings.name(key)
                    yield ReportError(
                        findings[column].format(quoted(name), quoted(wanted))
                        + " Do they mean the same?",
                        Answer("Yes, count them as one", ("same_as", (name, wanted))),
                        Answer("No, it is another label", ("negative", name)),
                        Answer("No, it means that nobody could say", ("no_answer", name)),
                    )

    def _is_like_positive(self, column: int, key: str) -> bool:
        """Judged by how often the other column is positive. 0 is the truth, and 1 the model."""
        positive, negative = self._rows_by_meaning[column]
        other_positive, other_negative = self._rows_by_meaning[1 - column]

        def met(rows: Mask) -> tuple[int, int]:
            part = cases_in(rows & other_positive, self._counts)
            return part, part + cases_in(rows & other_negative, self._counts)

        is_own = self._words.where(column, key.__eq__)
        own, usual, rest = met(is_own), met(positive), met(negative & ~is_own)
        is_as_often = share(*own) >= _NEARLY * share(*usual) > share(*rest)
        return is_as_often and fisher_p_value(own, rest) < _CHANCE

    @cached_property
    def _rows_by_meaning(self) -> list[list[Mask]]:
        """The positive rows and the negative rows, for the truth and then for the first model."""
        words, meanings = self._words, self._meanings

        def rows(column: int, meaning: Meaning) -> Mask:
            labels = {key: meanings.resolved(key, predicted=column > 0) for key in words.names}
            return words.kept & words.where(
                column, lambda k: meanings.meaning(labels[k]) == meaning
            )

        return [[rows(column, "positive"), rows(column, "negative")] for column in (0, 1)]


def _partners(real: Collection[str], given: Collection[str]) -> dict[str, str]:
    """The label that each answer stands for, if the two columns pair off in an evident way."""
    if len(real) == len(given) and all(map(str.isdecimal, [*real, *given])):
        return dict(zip(sorted(given, key=int), sorted(real, key=int), strict=True))
    # One column may add a code to each label: "High" and "2 - High".
    bare = {re.sub(r"^\w?\d+\W+", "", label): label for label in real}
    return {key: bare[key] for key in given if key not in real and key in bare}


def _merged(meanings: Meanings, cases: dict[str, int], *, predicted: bool) -> dict[str, int]:
    """The cases of each label, once the user's answers have joined some and dropped others."""
    merged: dict[str, int] = {}
    for key, number in cases.items():
        if meanings.is_label(label := meanings.resolved(key, predicted=predicted)):
            merged[label] = merged.get(label, 0) + number
    return merged


def _is_also_utf8(text: str, encoding: str) -> bool:
    """Such a label comes from a Unicode file with a damaged byte, or from two files joined."""
    return "\ufffd" not in text.encode(encoding, "replace").decode("utf-8", "replace")
