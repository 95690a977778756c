"""Judge a model from a file of its predictions. docs/report.md is the manual.

Imports run one way: `writing` uses `judging`, which uses `reading`. `report.py` joins the three.
"""

from lessons_lib.metrics.columns.spelling import label_key
from lessons_lib.report.choices import Choices, Model
from lessons_lib.report.errors import Answer, ReportError
from lessons_lib.report.judging.cases import Cases
from lessons_lib.report.judging.labels import Label
from lessons_lib.report.judging.result import Result
from lessons_lib.report.reading.decoding import ENCODINGS
from lessons_lib.report.reading.files import read_table
from lessons_lib.report.reading.limits import MOST_BYTES
from lessons_lib.report.reading.table import Table
from lessons_lib.report.report import Report
from lessons_lib.report.steps import OpenFile, evaluate, read_cases

__all__ = [
    "ENCODINGS",
    "MOST_BYTES",
    "Answer",
    "Cases",
    "Choices",
    "Label",
    "Model",
    "OpenFile",
    "Report",
    "ReportError",
    "Result",
    "Table",
    "evaluate",
    "label_key",
    "read_cases",
    "read_table",
]
