"""`lessons report`."""

import argparse
import json
import sys
from collections.abc import Callable, Sequence
from typing import Any, TextIO

from lessons_lib.metrics.columns.spelling import visible
from lessons_lib.report.errors import ReportError, flag_for
from lessons_lib.report.steps import evaluate
from lessons_lib.report.writing.saving import check_is_new

_PROGRESS_WIDTH = 16
_MISTAKES_SHOWN = 10


class _Option(argparse.Action):
    """Collects `evaluate`'s keywords in the order given. `const` is true if one may repeat."""

    def __call__(
        self,
        parser: argparse.ArgumentParser,
        namespace: argparse.Namespace,
        values: str | Sequence[Any] | None,
        option_string: str | None = None,
    ) -> None:
        options = vars(namespace).setdefault("options", {})
        if self.const:
            options.setdefault(self.dest, []).append(values)
        elif self.dest in options:
            parser.exit(1, f"{flag_for(self.dest)} is given twice. Give it once.\n")
        else:
            options[self.dest] = values


def add_arguments(parser: argparse.ArgumentParser) -> None:
    def section(title: str) -> Callable[..., None]:
        group = parser.add_argument_group(title)

        def add(flag: str, value: Any, words: str, *, repeats: bool = False, **more: Any) -> None:
            group.add_argument(
                flag, metavar=value, help=words, action=_Option, const=repeats, **more
            )

        return add

    parser.usage = "lessons report FILE --actual COL (--predicted COL | --score COL) [options]"
    parser.add_argument("file", metavar="FILE", help="a CSV, TSV, JSON or Excel file")
    parser.add_argument("--json", action="store_true", help="print one JSON object, not a summary")

    add = section("columns (name two models, old first, to compare them)")
    add("--actual", "COL", "the true labels", required=True)
    add("--predicted", "COL", "a model's labels", repeats=True)
    add("--score", "COL", "a model's scores, which rise with the positive class", repeats=True)
    add("--confidence", "COL", "the model's confidence in each predicted label")
    add("--group", "COL", "also give results for each value of this column")
    add("--count", "COL", "how many cases each row stands for")
    add("--only", ("COL", "VALUE"), "judge only the rows with this value", repeats=True, nargs=2)

    add = section("judging")
    add(
        "--positive",
        "LABEL",
        "a label to find; without one, every category is judged",
        repeats=True,
    )
    add(
        "--threshold",
        "T",
        "flag scores of T or more (default: 0.5 for scores from 0 to 1); "
        "with --confidence, count less confident predictions as unanswered",
        repeats=True,
    )
    add("--min-recall", "R", "choose the threshold that finds at least this share")
    add("--max-flags", "N", "choose the threshold that flags at most this many cases")
    add("--miss-cost", "N", "what one missed case costs, with its unit if you like")
    add("--false-alarm-cost", "N", "what one false alarm costs")

    add = section("writing")
    add("--html", "OUT", "also write the report as one self-contained page")
    add("--mistakes", "OUT.csv", "write the rows that the model got wrong to a new file")

    add = section("reading (a question prints the options that answer it)")
    add("--sheet", "NAME", "the sheet of a workbook (default: the longest)")
    add("--encoding", "NAME", "the encoding of a text file, such as utf-8 or cp1252")
    add("--negative", "LABEL", "an ordinary label, and not the one to find", repeats=True)
    add("--no-answer", "LABEL", "a word that means no label or no score", repeats=True)
    add("--no-case", "LABEL", "leave out the rows that have this label", repeats=True)
    pair = ("LABEL", "OTHER")
    add("--same-as", pair, "read one label as another", repeats=True, nargs=2)
    add("--predicted-as", pair, "the same, in the model's column only", repeats=True, nargs=2)
    add("--predicted-positive", "LABEL", "the model's word for the positive class", repeats=True)
    add("--assume", "WORD", "answer another question", repeats=True)


def run(arguments: argparse.Namespace) -> int:
    options = dict(arguments.options)
    html, mistakes = options.pop("html", None), options.pop("mistakes", None)
    written = []
    try:
        # Before anything is read or written, so that a refusal leaves nothing half done.
        if mistakes is not None:
            check_is_new(mistakes)
        report = evaluate(arguments.file, progress=_show_progress, **options)
        if html is not None:
            moved = report.save(html)
            kept = f" The earlier report there is now “{moved.name}”." if moved else ""
            written.append(f"Wrote “{html}”.{kept}")
        if mistakes is not None:
            report.save_mistakes(mistakes)
            written.append(f"Wrote the mistakes to “{mistakes}”. It holds rows of your file.")
    except ReportError as error:
        _show_progress(1)
        _say("\n".join([*map(visible, written), _refusal(error)]), sys.stderr)
        return 1
    _say(json.dumps(report.to_dict(), indent=2) if arguments.json else str(report), sys.stdout)
    if mistakes is not None and not arguments.json:
        _say(f"\n{report.mistakes(_MISTAKES_SHOWN)}", sys.stdout)
    if written:
        _say("\n".join(map(visible, written)), sys.stderr)
    return 0


def _refusal(error: ReportError) -> str:
    if not error.answers:
        return error.cause + (f" Use {flag_for(error.setting)}." if error.setting else "")
    lines = [error.cause, "", "Run the command again with one of these:"]
    for answer in error.answers:
        lines += [f"  {answer.flag}{answer.in_place_of('--score')}", f"      {answer.text}"]
    return "\n".join(lines)


def _show_progress(share: float) -> None:
    if sys.stderr.isatty():
        text = f"Reading: {share:.0%}" if share < 1 else ""
        print(text.ljust(_PROGRESS_WIDTH), end="\r", file=sys.stderr, flush=True)


def _say(text: str, stream: TextIO) -> None:
    """A terminal that lacks curly quotation marks gets straight ones, not escapes."""
    if not "“".encode(stream.encoding or "utf-8", "ignore"):
        text = text.replace("“", '"').replace("”", '"')
    print(text, file=stream)
