"""What a reader must know before trusting the figures, and what became of every row."""

import math
from dataclasses import replace

from lessons_lib.metrics import CategoryMatrix, ConfusionMatrix, ThresholdSweep, wilson_interval
from lessons_lib.report.labels import strays
from lessons_lib.report.report import FOLDS, Report
from lessons_lib.report.text import listed, quoted
from lessons_lib.views.wording import counted, percent, threshold_text

# Below this, the interval around a recall of 50% is more than 34 points wide.
FEW_CASES = 30
# Scores that know nothing wander around 0.5, so just under it is not yet backwards.
_BACKWARDS_AUC = 0.45


def subject(report: Report) -> str:
    """The file, the columns and the threshold."""
    cases = report.cases
    parts = [f"{role} {quoted(name)}" for role, name in cases.columns.items()]
    sheet = f", sheet {quoted(cases.origin.sheet)}" if cases.origin.sheet else ""
    text = f"File {quoted(cases.origin.name)}{sheet}. Columns: {', '.join(parts)}."
    if report.threshold is not None:
        text += f" Threshold: {threshold_text(report.threshold)}."
    return text


def cautions(report: Report, *, at_any_threshold: bool = False) -> list[str]:
    """`at_any_threshold` leaves out the figures that a slider would put out of date."""
    matrix, sweep = report.matrix, report.cases.sweep
    found = [
        _few_in_categories(matrix)
        if isinstance(matrix, CategoryMatrix)
        else _few(matrix, at_any_threshold),
        _stray_labels(report),
        _many_left_out(report),
        _backwards(sweep) if sweep else "",
        _like_confidences(sweep) if sweep else "",
        _only_predicted(report.cases.categories) if report.cases.categories else "",
    ]
    return [caution for caution in found if caution]


def rows_account(report: Report) -> list[str]:
    """Every row of the file is used, or counted here."""
    cases, origin = report.cases, report.cases.origin
    left_out = {
        "with no actual label": cases.no_actual,
        "of totals or notes at the end": cases.footers,
        "above the header": origin.titles,
        "repeating the header": origin.odd_rows["header"],
        "with nothing in any cell": origin.odd_rows["empty"],
    }
    reasons = [f"{counted(rows, 'row')} {why}" for why, rows in left_out.items() if rows]
    lines = [
        f"{counted(report.matrix.total, 'row')} used. "
        + (f"Left out: {'; '.join(reasons)}." if reasons else "None left out.")
    ]
    if cases.predicted_positive is not None:
        lines.append(
            f"A predicted {quoted(cases.predicted_positive)} counts as "
            f"{quoted(str(cases.positive))}."
        )
    if cases.gap_words:
        lines.append(f"Read as no label: {listed(map(quoted, cases.gap_words))}.")
    if short := origin.odd_rows["short"]:
        lines.append(f"{counted(short, 'row')} ended early; the missing cells count as empty.")
    if cases.no_confidence:
        lines.append(
            f"{counted(cases.no_confidence, 'prediction')} had no confidence and got the lowest."
        )
    others = [
        f"{quoted(name)} ({n:,})" for name, n in cases.labels.items() if name != cases.positive
    ]
    if cases.positive is not None and len(others) > 1:
        lines.append(f"Counted as not {quoted(cases.positive)}: {listed(others, 8)}.")
    if origin.other_sheets:
        lines.append(f"Sheets not read: {listed(map(quoted, origin.other_sheets), 8)}.")
    return lines


def method(report: Report) -> str:
    text = (
        "Intervals are 95% Wilson intervals. They allow for chance, and assume that the cases "
        "are a fair sample that the model was not trained on."
    )
    if report.cheapest:
        text += (
            f" The cost on new cases comes from seeded, stratified {FOLDS}-fold cross-validation."
        )
    return text


def _few(m: ConfusionMatrix, at_any_threshold: bool) -> str:
    label = quoted(m.positive)
    if not m.positives:
        return f"Without any {label} cases, this file cannot show whether the model finds them."
    if not m.negatives:
        return f"Every case is {label}, so this file cannot show how many false alarms to expect."
    if m.positives >= FEW_CASES:
        return ""
    few = f"With only {counted(m.positives, label + ' case')}, there are too few to conclude much"
    if at_any_threshold:
        return f"{few}."
    low, high = wilson_interval(m.tp, m.positives)
    return (
        f"{few}: "
        f"over many more, the model could find anywhere from {percent(low)} to {percent(high)}."
    )


def _few_in_categories(m: CategoryMatrix) -> str:
    few = [
        f"{quoted(name)} ({cases})"
        for name, cases in zip(m.categories, m.supports, strict=True)
        if 0 < cases < FEW_CASES
    ]
    return f"There are too few cases to conclude much about {listed(few, 5)}." if few else ""


def _stray_labels(report: Report) -> str:
    cases = report.cases
    found = [
        f"{quoted(name)} ({counted(cases.labels[name], 'row')})"
        for name in strays(cases.labels)
        if name != cases.positive
    ]
    if not found:
        return ""
    counted_as = f", counted as not {quoted(cases.positive)}" if cases.positive else ""
    return (
        f"Besides its two main labels, {quoted(cases.columns['actual'])} holds "
        f"{listed(found, 5)}{counted_as}. If that is a slip, correct it in the file."
    )


def _many_left_out(report: Report) -> str:
    left_out = report.cases.no_actual
    if left_out < report.matrix.total / 4:
        return ""
    return (
        f"The actual label is missing in {left_out:,} of {left_out + report.matrix.total:,} rows, "
        "which are left out. If those differ from the rest, so may the model's results."
    )


def _backwards(sweep: ThresholdSweep) -> str:
    # Unanswered cases rank last whichever way the scores run, so they are set aside.
    scored = sweep.at(-math.inf)
    if not replace(sweep, positives=scored.tp, negatives=scored.fp).roc_auc < _BACKWARDS_AUC:
        return ""
    return (
        f"The scores seem to run backwards: {quoted(sweep.positive)} cases tend to score lower "
        "than the rest. Check that the column is the score for this label and not for another."
    )


def _like_confidences(sweep: ThresholdSweep) -> str:
    low, high = sweep.thresholds[-1], sweep.thresholds[1]
    if not (0.5 <= low < high <= 1 or 50 <= low < high <= 100):
        return ""
    return (
        f"No score is below {low:g}. If the column is the model's confidence in whichever label "
        "it predicted, these results are wrong: choose the predicted labels, with it as confidence."
    )


def _only_predicted(m: CategoryMatrix) -> str:
    names = [
        quoted(name) for name, cases in zip(m.categories, m.supports, strict=True) if not cases
    ]
    if not names:
        return ""
    return (
        f"The model answers {listed(names, 5)}, which no case really is. If that is another "
        "spelling of an actual label, make the two columns agree."
    )
