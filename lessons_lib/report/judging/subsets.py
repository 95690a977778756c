"""Judge only the rows that the user chose, and notice rows that the model was trained on."""

import re

from lessons_lib.metrics.columns.arrays import Mask
from lessons_lib.metrics.columns.spelling import NO, YES, label_key, name_key
from lessons_lib.report.choices import Choices
from lessons_lib.report.errors import Answer, ReportError
from lessons_lib.report.judging.ledger import Rows
from lessons_lib.report.reading.table import HEAD_ROWS, Cells, Table
from lessons_lib.report.text import listed, quoted, suggestion
from lessons_lib.views.wording import counted

_TRAINING = re.compile(r"\b(train(ing)?|entra[iî]nement|entrenamiento|treino|in sample)(set)?\b")
_TESTING = re.compile(
    r"\b(test(ing|e)?|val(id|idate|idation)?|dev|eval(uation)?|h[eo]ld ?out|out of|prueba)(set)?\b"
)
_SPLIT_NAME = re.compile(r".*(split|partition).*|(data ?|sub)?(set|sample)( name| type)?")
# Names of columns of yes and no.
_YES_IS_TRAINING = re.compile(r"(is|in|used (for|in)|seen in) ?train\w*( \w+)?|train(ed on)?")
_YES_IS_TESTING = re.compile(r"(is|in) ?(test|val\w*ion)( \w+)?|(is ?)?h[eo]ld ?out")
_MOST_PARTS = 6


def subset_columns(table: Table, choices: Choices) -> list[str]:
    """The columns that `choose_rows` needs, so that one pass over the file can read them too."""
    used = {name_key(name) for name in (choices.actual, *(m.column for m in choices.models))}
    head = zip(table.columns, zip(*table.first_rows(HEAD_ROWS), strict=True), strict=False)
    splits = [
        name
        for name, texts in head
        if _may_be_a_split(name, set(texts))
        and name_key(name) not in used
        and table.columns.count(name) == 1
    ]
    return list(dict.fromkeys([*(name for name, _ in choices.only), *splits]))


def choose_rows(table: Table, columns: dict[str, Cells], rows: Rows, choices: Choices) -> None:
    """A row must have one of the values given for each column of `only`."""
    chosen: dict[Cells, list[str]] = {}
    for name, value in choices.only:
        chosen.setdefault(columns[name], []).append(value)
    for cells, values in chosen.items():
        held = cells.labels(rows.kept)
        for value in (value for value in values if label_key(value) not in held):
            names = [next(iter(spellings)) for spellings in held.values()]
            raise table.not_found(
                f"No row has {quoted(value)} in {quoted(cells.name)}.{suggestion(value, names)} "
                f"It holds {listed(map(quoted, names), _MOST_PARTS)}."
            )
        reason = f"whose {quoted(cells.name)} is not {' or '.join(map(quoted, values))}"
        rows.leave_out(~_has_one_of(cells, values), reason)
    if "unseen-rows" not in choices.assume:
        for cells in (cells for cells in columns.values() if cells not in chosen):
            _ask_about_training(cells, rows)


def _has_one_of(cells: Cells, values: list[str]) -> Mask:
    keys = set(map(label_key, values))
    return cells.where(lambda text: label_key(text) in keys)


def _may_be_a_split(name: str, first_values: set[str]) -> bool:
    """A file that is sorted by its split shows only one part in its first rows."""
    if len(first_values) > _MOST_PARTS:
        return False
    roles = {_is_training(name, label_key(value)) for value in first_values}
    return bool(roles - {None} or _SPLIT_NAME.fullmatch(name_key(name)))


def _is_training(column: str, key: str) -> bool | None:
    """True for the training part, False for a part kept for testing, and None for other words."""
    if key in (YES, NO) and _YES_IS_TRAINING.fullmatch(name_key(column)):
        return key == YES
    if key in (YES, NO) and _YES_IS_TESTING.fullmatch(name_key(column)):
        return key == NO
    if len(key.split()) > 3:
        return None
    return False if _TESTING.search(key) else True if _TRAINING.search(key) else None


def _ask_about_training(cells: Cells, rows: Rows) -> None:
    parts = cells.labels(rows.kept)
    roles = {key: _is_training(cells.name, key) for key in sorted(parts)}
    trained = sum(parts[key].total() for key, role in roles.items() if role)
    # "Training" alone may be a department or a topic.
    is_a_split = False in roles.values() or _SPLIT_NAME.fullmatch(name_key(cells.name))
    if not (trained and is_a_split) or len(parts) > _MOST_PARTS:
        return
    others = {next(iter(parts[key])): parts[key].total() for key in roles if not roles[key]}
    rows.questions.append(
        ReportError(
            f"The column {quoted(cells.name)} marks {counted(trained, 'row')} as used in training. "
            "A model does better on those than on new cases. Which rows should be judged?",
            *(
                Answer(f"The {size:,} marked {quoted(name)}", ("only", (cells.name, name)))
                for name, size in others.items()
            ),
            Answer("All: this model was not trained on them", ("assume", "unseen-rows")),
        )
    )
