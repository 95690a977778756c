"""Judge a model from a file of its predictions. docs/report.md is the manual."""

from lessons_lib.report.cases import Cases, read_cases
from lessons_lib.report.errors import ReportError
from lessons_lib.report.report import Report, evaluate
from lessons_lib.report.table import Table, read_table

__all__ = ["Cases", "Report", "ReportError", "Table", "evaluate", "read_cases", "read_table"]
