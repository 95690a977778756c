"""The steps in order. A change first takes away whatever it puts out of date."""

import base64
from pathlib import PurePath

from ipywidgets import HBox, VBox

from lessons_lib.explorers.own_file.choices import Choices
from lessons_lib.explorers.own_file.parts import Status, button, close, show, step
from lessons_lib.explorers.own_file.results import Results
from lessons_lib.explorers.own_file.source import MOST_UPLOAD_BYTES, Source
from lessons_lib.report import Cases, Report, Table
from lessons_lib.report.page import page_body, whole_page
from lessons_lib.report.remarks import cautions, rows_account
from lessons_lib.report.report import FEWEST_POSITIVES_TO_CHOOSE
from lessons_lib.report.text import quoted
from lessons_lib.report.thresholds import check_scale
from lessons_lib.views.axes import starting_threshold
from lessons_lib.views.card import Card, html, styled
from lessons_lib.views.templating import Shown, render
from lessons_lib.views.wording import counted, threshold_text

TITLE = "Your own file"
_MAKE = "Show and download the report"
_ROUTE = (
    "Choose a file and check its columns. For your one-page report, scroll down past the charts "
    f"and press “{_MAKE}”."
)


class OwnFile(Card):
    def __init__(self) -> None:
        self._table: Table | None = None
        self.results: Results | None = None
        self.choices = Choices(self._judge)
        self.source = Source(self._use, self.choices.status.progress)
        self.report_status = Status()
        self.page = html("")
        self._explorers = styled(VBox(), "ba-results")
        make = styled(button(_MAKE, self.report, "primary"), "ba-make")
        self._last_step = step(
            "Take the report with you", self.report_status.widget, HBox([make]), self.page
        )
        assets = html(render("own_file_assets.html", most=MOST_UPLOAD_BYTES), "ba-hidden")
        route = html(render("own_file_status.html", text=_ROUTE))
        super().__init__(
            [
                assets,
                route,
                self.source.box,
                self.choices.box,
                self._explorers,
                self._last_step,
            ]
        )
        styled(self, "ba-own-file")
        self.source.open_sample()

    def report(self) -> None:
        """Show the report. The browser saves it from a link, so the server writes no file."""
        self.page.value = ""
        with self.report_status.refusals():
            if self.results:
                report = self.results.report()
                name, body = report.cases.origin.name, page_body(report)
                self.page.value = render(
                    "own_file_report.html",
                    name=f"{PurePath(name).stem}-report.html",
                    page=base64.b64encode(whole_page(name, body).encode()).decode(),
                    body=body,
                )

    def still(self) -> Shown:
        words = [f"{TITLE}: choose a file and its columns, explore it, and download a report."]
        if self.results:
            words.append(self.results.explorers[0].still().text)
        return Shown(render("preview.html", title=TITLE, challenges=()), " ".join(words))

    def _use(self, table: Table | None) -> None:
        self._table = table
        self._clear()
        show(self.choices.box, False)
        if table:
            self.choices.status.progress()
            show(self.choices.box, True)
            self.choices.start(table)
            if self.source.is_sample:
                self.choices.fill(miss_cost="100", false_alarm_cost="10")
            self._judge()

    def _judge(self) -> None:
        self._clear()
        choices = self.choices
        choices.status.progress()
        with choices.status.refusals():
            cases = choices.cases(self._table) if self._table else "Choose a file."
            if isinstance(cases, str):
                choices.status.say(f"{cases} {choices.guesses()}".strip())
                return
            report, notes = self._first_report(cases)
            self.results = Results(report, self._settle)
            self._explorers.children = self.results.explorers
            self._settle()
            show(self._last_step, True)
            choices.status.say(
                " ".join(filter(None, [choices.guesses(), *_rows(report), *notes])),
                cautions=choices.cautions(cases) + cautions(report, at_any_threshold=True),
            )

    def _first_report(self, cases: Cases) -> tuple[Report, list[str]]:
        """The report at the typed threshold and costs, and what to say about those."""
        choices, notes = self.choices, []
        threshold: str | float | None = choices["threshold"]
        if threshold is None and cases.sweep:
            threshold = starting_threshold(cases.sweep)
        costs = {name: choices[name] for name in ("miss_cost", "false_alarm_cost")}
        if any(costs.values()) and not all(costs.values()):
            notes.append("Costs are left out until you give both.")
            costs = {}
        elif self.source.is_sample and all(costs.values()):
            notes.append("The costs are assumptions.")
        report = Report(cases, threshold=threshold, **costs)
        if choices["threshold"] and report.threshold is not None:
            check_scale(cases, report.threshold)
        elif report.threshold is not None:
            notes.append("The threshold is only a start: set the one that your model uses.")
        if report.prices and report.too_few_to_choose:
            notes.append(
                f"The cost explorer is left out: with fewer than {FEWEST_POSITIVES_TO_CHOOSE} "
                "positive cases, the cheapest threshold would mostly follow luck. The report "
                "still gives the cost at your threshold."
            )
        return report, notes

    def _settle(self) -> None:
        """Bring the typed numbers and the report's step into line with the sliders."""
        assert self.results
        self.page.value = ""
        settings = self.results.settings
        typed = {name: value for name, value in settings.items() if self.choices.fields[name].shown}
        self.choices.fill(**{name: f"{value:.12g}" for name, value in typed.items()})
        positive = self.choices["positive"]
        self.report_status.say(
            f"One page of totals on {quoted(positive) if positive else 'every category'}, with no "
            f"row of the file. {_basis(settings, scored='threshold' in typed)}"
        )

    def _clear(self) -> None:
        show(self._last_step, False)
        self.page.value = ""
        old, self._explorers.children, self.results = self._explorers.children, (), None
        for explorer in old:
            close(explorer)


def _rows(report: Report) -> list[str]:
    lines = rows_account(report)
    if gaps := report.unanswered:
        lines.append(f"Kept as unanswered: {counted(gaps, 'row')} with nothing from the model.")
    return lines


def _basis(settings: dict[str, float | None], scored: bool) -> str:
    threshold = settings["threshold"]
    if threshold is None:
        text = "It uses the file's own counts, with every prediction"
    elif scored:
        text = f"It uses the threshold {threshold_text(threshold)}"
    else:
        text = f"It counts a confidence under {threshold_text(threshold)} as unanswered"
    if "miss_cost" in settings:
        text += (
            f", and costs of {settings['miss_cost']:,.12g} for a miss and "
            f"{settings['false_alarm_cost']:,.12g} for a false alarm"
        )
    return f"{text}."
