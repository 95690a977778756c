import csv
import io
import random
from pathlib import Path

import pytest

from lessons_lib.report import ReportError, evaluate

ANSWERS = {"predicted": {"predicted": "Predicted category"}, "score": {"score": "Security score"}}


@pytest.fixture(scope="session")
def exports():
    """Invented files that hold the same 20 incidents in the forms that people save."""
    return Path(__file__).parent / "exports"


@pytest.fixture
def clean(exports):
    return (exports / "clean.csv").read_text()


@pytest.fixture(params=ANSWERS)
def judge(request):
    """Evaluates a form of the sample, once by its predictions and once by its scores."""

    def judged(file, **options):
        options = {"positive": "Security", **ANSWERS[request.param], **options}
        file = file.encode() if isinstance(file, str) else file
        return evaluate(file, actual="Final category", **options)

    return judged


@pytest.fixture
def report_on():
    """Evaluates rows under the header `a,p` (actual, predicted) or `a,s` (actual, score)."""

    def judged(*lines, **options):
        roles = {"a": "actual", "p": "predicted", "s": "score", "c": "confidence", "g": "group"}
        columns = {roles[name]: name for name in roles if name in lines[0]}
        return evaluate("\n".join(lines).encode(), **columns, **options)

    return judged


@pytest.fixture(scope="session")
def hard_exports():
    """Invented files of the kinds that mislead a report. Most hold the service desk's day."""
    return Path(__file__).parent / "hard-exports"


@pytest.fixture
def day():
    """The service desk's 100 incidents, as pairs of actual and predicted labels, shuffled."""
    pairs = [("Security", "Security")] * 20 + [("Network", "Security")] * 12
    pairs += [("Security", "Network")] * 8 + [("Network", "Network")] * 60
    random.Random(0).shuffle(pairs)
    return pairs


@pytest.fixture
def as_csv():
    def saved(header, rows, encoding="utf-8", **dialect):
        text = io.StringIO()
        csv.writer(text, **dialect).writerows([header.split(","), *rows])
        return text.getvalue().encode(encoding)

    return saved


@pytest.fixture
def answering():
    """Evaluates a file that must raise one question for each of `flags`, and answers so."""

    def judged(file, *flags, **options):
        for flag in flags:
            with pytest.raises(ReportError) as raised:
                evaluate(file, **options)
            question = raised.value
            assert question.answers, question.cause
            assert "--" not in question.cause + "".join(a.text for a in question.answers)
            [answer] = [answer for answer in question.answers if answer.flag == flag]
            # The keywords are read back from the very text that Python's message shows.
            for name, value in eval(f"dict({answer.keywords})").items():
                before = options.get(name)
                options[name] = [*before, value] if isinstance(before, list) else value
                if name in ("assume", "negative") and not before:
                    options[name] = [value]
            if "predicted" in dict(answer.options):
                del options["score"]
        return evaluate(file, **options)

    return judged
