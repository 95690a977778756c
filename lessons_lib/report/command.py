"""`lessons report`."""

import argparse
import json
import sys
from typing import TextIO

from lessons_lib.report.errors import ReportError
from lessons_lib.report.report import evaluate
from lessons_lib.report.text import plain

_PROGRESS_WIDTH = 16


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("file", metavar="FILE", help="a CSV, TSV or Excel file with one row per case")
    add("--actual", metavar="COL", required=True, help="the column of true labels")
    answer = parser.add_mutually_exclusive_group(required=True).add_argument
    answer("--predicted", metavar="COL", help="the column of the model's labels")
    answer("--score", metavar="COL", help="the column of scores that rise with the positive class")
    add("--confidence", metavar="COL", help="the model's confidence in each predicted label")
    add(
        "--threshold",
        metavar="T",
        help="flag scores of T or more (default: 0.5 for scores from 0 to 1); "
        "with --confidence, count less confident predictions as unanswered",
    )
    add(
        "--positive",
        metavar="LABEL",
        help="the label to find; without it, every category is judged",
    )
    add(
        "--predicted-positive",
        metavar="LABEL",
        help="the predicted label that means the positive class, if the columns use other words",
    )
    add("--miss-cost", metavar="N", help="what one missed case costs")
    add("--false-alarm-cost", metavar="N", help="what one false alarm costs")
    add("--group", metavar="COL", help="also give results for each value of this column")
    add("--sheet", metavar="NAME", help="the sheet of a workbook (default: the longest)")
    add("--json", action="store_true", help="print one JSON object in place of the summary")
    add("--html", metavar="OUT", help="also write the report as one self-contained page")


def run(arguments: argparse.Namespace) -> int:
    try:
        report = evaluate(
            arguments.file,
            actual=arguments.actual,
            predicted=arguments.predicted,
            confidence=arguments.confidence,
            score=arguments.score,
            threshold=arguments.threshold,
            positive=arguments.positive,
            predicted_positive=arguments.predicted_positive,
            miss_cost=arguments.miss_cost,
            false_alarm_cost=arguments.false_alarm_cost,
            group=arguments.group,
            sheet=arguments.sheet,
            progress=_show_progress,
        )
        moved = None if arguments.html is None else report.save(arguments.html)
    except ReportError as error:
        _show_progress(1)
        _say(str(error), sys.stderr)
        return 1
    _say(json.dumps(report.to_dict(), indent=2) if arguments.json else str(report), sys.stdout)
    if arguments.html is not None:
        kept = f" The earlier report there is now “{moved.name}”." if moved else ""
        _say(plain(f"Wrote “{arguments.html}”.{kept}"), sys.stderr)
    return 0


def _show_progress(share: float) -> None:
    if sys.stderr.isatty():
        text = f"Reading: {share:.0%}" if share < 1 else ""
        print(text.ljust(_PROGRESS_WIDTH), end="\r", file=sys.stderr, flush=True)


def _say(text: str, stream: TextIO) -> None:
    """A terminal that lacks a label's letters gets escapes for them, not a crash."""
    encoding = stream.encoding or "utf-8"
    if not "“".encode(encoding, "ignore"):
        text = text.replace("“", '"').replace("”", '"')
    print(text.encode(encoding, "backslashreplace").decode(encoding), file=stream)
