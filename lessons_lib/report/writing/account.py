"""What was read, and what became of every row and spelling. The page gets counts alone."""

from lessons_lib.metrics.validation import FOLDS
from lessons_lib.report.judging.cases import Cases
from lessons_lib.report.judging.judgement import Judgement
from lessons_lib.report.judging.labels import Label
from lessons_lib.report.reading.decoding import described
from lessons_lib.report.text import listed, quoted
from lessons_lib.report.writing.pooling import named
from lessons_lib.views.wording import counted, threshold_text

_MOST_LISTED = 8
_ASSUMED = {
    "corrections-only": "An empty actual label means that the prediction was right.",
    "verdicts": "The actual labels are worked out from whether the model was right.",
    "fill-down": "An empty cell repeats the value above it.",
    "reversed-score": "The scores are turned round, so that high ones are flagged.",
    "fair-sample": "The labelled cases are taken to be a fair sample of all cases.",
}


def subject(judged: Judgement) -> str:
    """The file, the columns and the threshold."""
    table, columns = judged.cases.table, judged.cases.columns
    models = zip(judged.choices.models, columns.models, strict=True)
    roles = [("actual", columns.actual), *((model.kind, cells) for model, cells in models)]
    others = {"confidence": columns.confidence, "group": columns.group, "count": columns.count}
    roles += [(role, cells) for role, cells in others.items() if cells]
    parts = [f"{role} {quoted(cells.name)}" for role, cells in roles]
    sheet = f", sheet {quoted(table.sheet)}" if table.sheet else ""
    text = f"File {quoted(table.name)}{sheet}. Columns: {', '.join(parts)}."
    thresholds = [threshold_text(m.threshold) for m in judged.models if m.threshold is not None]
    return f"{text} Threshold: {' and '.join(thresholds)}." if thresholds else text


def notes(cases: Cases, *, for_page: bool = False) -> list[str]:
    table, choices = cases.table, cases.choices
    lines = [_rows(cases, for_page)]
    if table.guessed_encoding:
        lines.append(f"The file was taken for {described(table.guessed_encoding)}, a guess.")
    for word in choices.predicted_positive:
        lines.append(f"A predicted {quoted(word)} counts as {quoted(str(cases.positive))}.")
    lines += [text for word, text in _ASSUMED.items() if word in choices.assume]
    lines += _counts_of_labels(cases.vocabulary) if for_page else _labels(cases.vocabulary)
    if short := cases.short_rows:
        lines.append(f"{counted(short, 'row')} ended early; the missing cells count as empty.")
    if cases.no_confidence:
        lines.append(
            f"{counted(cases.no_confidence, 'prediction')} had no confidence and got the lowest."
        )
    others = {name: n for name, n in cases.labels.items() if name != cases.positive}
    if cases.positive is not None and len(others) > 1:
        shown = named(others, cases.public if for_page else None, _MOST_LISTED)
        lines.append(f"Counted as not {quoted(cases.positive)}: {shown}.")
    if sheets := table.other_sheets:
        shown = f"{len(sheets):,}" if for_page else listed(map(quoted, sheets), _MOST_LISTED)
        lines.append(f"Sheets not read: {shown}.")
    return list(filter(None, lines))


def method(judged: Judgement) -> str:
    text = (
        "Intervals are 95% Wilson intervals. They allow for chance, and assume that the cases "
        "are a fair sample that the model was not trained on."
    )
    if judged.models[0].is_audit:
        text = (
            "Intervals are 95% intervals, worked out pile by pile. They allow for chance, and "
            "assume that the model was not trained on these cases."
        )
    if judged.contest:
        text += " The two models are compared by McNemar's test, corrected for the number of tests."
    elif judged.models[0].cheapest and not judged.models[0].target:
        text += f" The cheapest threshold is tried by repeated {FOLDS}-fold cross-validation."
    if judged.choices.min_recall is not None:
        text += " A threshold chosen to find k of n cases finds k in n + 1 new ones, on average."
    if judged.cases.columns.group and judged.models[0].is_plain:
        text += " Each group is held against the rest by Fisher's test, corrected for their number."
    return text


def _rows(cases: Cases, for_page: bool) -> str:
    reasons = []
    for why, numbers in cases.set_aside.items():
        first = ", ".join(map(str, numbers[:_MOST_LISTED].tolist()))
        where = f" (row {first}{', …' if len(numbers) > _MOST_LISTED else ''})"
        reasons.append(f"{counted(len(numbers), 'row')} {why}{'' if for_page else where}")
    used = f"{counted(int(cases.models[0].is_checked.sum()), 'row')} used"
    if cases.columns.count:
        used += f", which stand for {counted(sum(cases.labels.values()), 'case')}"
    return f"{used}. " + (f"Left out: {'; '.join(reasons)}." if reasons else "None left out.")


def _labels(labels: list[Label]) -> list[str]:
    merged = [
        f"{listed(map(quoted, label.spellings[1:]), 5)} as {quoted(label.name)}"
        for label in labels
        if len(label.spellings) > 1
    ]
    merged += [
        f"{quoted(label.shown)} as {quoted(label.same_as)}" for label in labels if label.same_as
    ]
    gaps = [label.name for label in labels if label.meaning == "no answer" and label.name]
    if len(merged) > _MOST_LISTED:
        merged[_MOST_LISTED:] = [f"and {len(merged) - _MOST_LISTED:,} more"]
    return [
        f"Spellings merged: {'; '.join(merged)}." if merged else "",
        f"Read as no label: {listed(map(quoted, gaps), _MOST_LISTED)}." if gaps else "",
    ]


def _counts_of_labels(labels: list[Label]) -> list[str]:
    merged = sum(len(label.spellings) - 1 + bool(label.same_as) for label in labels)
    gaps = sum(label.meaning == "no answer" for label in labels if label.name)
    return [
        f"{counted(merged, 'spelling')} merged with another." if merged else "",
        f"{counted(gaps, 'word')} read as no label." if gaps else "",
    ]
