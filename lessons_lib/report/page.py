"""A report as HTML. It is built from counts and their labels, and never sees a row of the file."""


from markupsafe import Markup

from lessons_lib.metrics import CategoryMatrix, ConfusionMatrix
from lessons_lib.report.measures import groups, measures
from lessons_lib.report.opening import opening
from lessons_lib.report.remarks import cautions, method, rows_account, subject
from lessons_lib.report.report import Report
from lessons_lib.report.saving import SIGNATURE
from lessons_lib.views.axes import score_scale
from lessons_lib.views.categories import category_grid, category_matrix, coverage_grid
from lessons_lib.views.chart import Chart
from lessons_lib.views.cost_chart import cost_curve
from lessons_lib.views.coverage_chart import coverage_backdrop, point_on_coverage
from lessons_lib.views.grid import grid_table
from lessons_lib.views.matrix import matrix_table
from lessons_lib.views.precision_recall_chart import point_on_curve, precision_recall_backdrop
from lessons_lib.views.roc_chart import point_on_roc, roc_backdrop
from lessons_lib.views.templating import render


def whole_page(name: str, body: Markup) -> str:
    return str(render("report_page.html", signature=Markup(SIGNATURE), name=name, body=body))


def page_body(report: Report) -> Markup:
    matrix, tables = report.matrix, {}
    if isinstance(matrix, CategoryMatrix):
        drawing = category_matrix(matrix)
        tables["Each category"] = grid_table(category_grid(matrix))
    else:
        drawing = matrix_table(matrix, icons=False)
    if by_group := groups(report, to_pass_on=True):
        tables["Each group"] = grid_table(by_group)
    return render(
        "report.html",
        subject=subject(report),
        opening=opening(report),
        cautions=cautions(report),
        matrix=drawing,
        measures=grid_table(measures(report)),
        charts=_charts(report),
        tables=tables,
        small_print=[" ".join(rows_account(report)), method(report)],
    )


def _charts(report: Report) -> list[tuple[str, Markup, int]]:
    """Each picture, between its caption and its width in pixels."""
    sweep, confidences, matrix = report.cases.sweep, report.cases.confidences, report.matrix
    charts: dict[str, Chart] = {}
    if sweep and sweep.positives and isinstance(matrix, ConfusionMatrix):
        curve = precision_recall_backdrop(sweep, width=280)
        charts["Precision against recall"] = point_on_curve(curve, matrix)
        if sweep.negatives:
            charts["ROC curve"] = point_on_roc(roc_backdrop(sweep, width=280), matrix)
        if report.cheapest and report.prices and report.threshold is not None:
            # Beyond the axis, a threshold flags the same cases as the nearer end does.
            least, most, _ = score_scale(sweep.thresholds)
            marked = min(max(report.threshold, least), most)
            charts["Cost against threshold"] = cost_curve(sweep, **report.prices).at(marked)
    if confidences and report.categories:
        curve = coverage_backdrop(confidences, width=280)
        charts["Correctness against coverage"] = point_on_coverage(curve, report.categories)
    shown = [(caption, chart.whole(), chart.backdrop.width) for caption, chart in charts.items()]
    if confidences:
        shown.append(("Answering only when confident", grid_table(coverage_grid(confidences)), 600))
    return shown
