from pathlib import Path

import pytest

from lessons_lib.report import evaluate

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
