"""The card: it opens a file, passes the learner's inputs to the form, and draws the result."""

import os
from dataclasses import replace
from pathlib import Path, PurePath

from markupsafe import Markup

from lessons_lib import host
from lessons_lib.cards.card import Card, Download
from lessons_lib.explorers.own_file import guesses, pictures
from lessons_lib.explorers.own_file.form import Form
from lessons_lib.explorers.own_file.sliders import Sliders
from lessons_lib.report import ENCODINGS, MOST_BYTES, Choices, OpenFile
from lessons_lib.stories.real import BREACHES_FILE
from lessons_lib.views.chart import Chart
from lessons_lib.views.templating import Shown, renderer

render = renderer("lessons_lib.explorers.own_file", "lessons_lib.cards")

_BINDER_VARIABLES = ("BINDER_LAUNCH_HOST", "BINDER_SERVICE_HOST", "BINDER_REPO_URL")
_SAMPLE_COSTS = Choices(miss_cost="100 min", false_alarm_cost="10 min")
# These are slow to make, so a change of the choices puts them away instead of redrawing them.
_ON_DEMAND = {"mistakes", "page"}


class OwnFile(Card):
    kind = "ba-own-file"

    def __init__(self) -> None:
        self.path = ""
        self._open(BREACHES_FILE, BREACHES_FILE.name)

    def _open(self, source: Path | bytes, name: str) -> None:
        self.name, self.is_sample = name, source is BREACHES_FILE
        self.search = self.view = self.category = self.mistake = ""
        self._drawn: tuple[object, Markup] = (None, Markup())
        self._sliders, self._pictures = Sliders(), pictures.Pictures()
        # Drop the old file first, to free its memory and leave no stale result after a crash.
        self.form = Form(OpenFile(b""), Choices())
        self.form = Form(
            OpenFile(source, name=name), _SAMPLE_COSTS if self.is_sample else Choices()
        )
        choices = self.form.choices
        guessed = choices.actual and choices.models[0].column
        self.unfolded = set[str]() if guessed else {"rows"}

    @property
    def stem(self) -> str:
        return PurePath(self.name).stem

    def body(self) -> Markup:
        form, report = self.form, self.form.report
        # A slider's move leaves the first two steps as they were.
        asks = bool(form.answers)
        state = replace(form.choices, thresholds=()), asks, {*self.unfolded}, self.search, self.path
        if self._drawn[0] != state:
            where = "browser" if host.IN_BROWSER else "binder" if _on_binder() else "jupyter"
            values = {"most_bytes": MOST_BYTES, "encodings": ENCODINGS}
            html = render("form.html", card=self, form=form, asks=asks, where=where, **values)
            self._drawn = state, html
        views = pictures.views(report)
        view = self.view if self.view in views else next(iter(views), "")
        return self._drawn[1] + render(
            "result.html",
            card=self,
            form=form,
            report=report,
            sliders=self._sliders.of(form),
            doubts=[d for model in form.choices.models for d in guesses.doubts(model, form.labels)],
            views=views,
            view=view,
            scene=report and self._pictures.scene(report, view, self.category),
        )

    def act(self, name: str, value: str, content: bytes = b"") -> Download | None:
        before = self.form.choices
        match name.split(":"):
            case ["file"]:
                self._open(content, value)
            case ["open"]:
                # "Copy as path" on Windows adds quotation marks.
                if typed := self.path.strip().strip("\"'"):
                    self._open(Path(typed), Path(typed).name)
                    self.unfolded.add("path")
            case ["sample"]:
                self._open(BREACHES_FILE, BREACHES_FILE.name)
            case ["fold"]:
                self.unfolded ^= {value}
            case ["path" | "search" | "category" | "mistake"]:
                setattr(self, name, value)
            case ["view"]:
                self.view = dict(enumerate(pictures.views(self.form.report))).get(int(value), "")
            case ["save"]:
                return self._download(value)
            case ["threshold", model, "stop"]:
                self._slide(int(model), int(value))
            case ["threshold", model]:
                self.form.set_threshold(int(model), value.strip() or None)
            case _:
                self.form.take(name, value)
        if self.form.choices != before:
            self.unfolded -= _ON_DEMAND
        return None

    def still(self) -> Shown:
        report = OwnFile().form.report
        assert report
        scene = pictures.Pictures().scene(report, pictures.SCORES, "")
        preview = render("still.html", report=report, picture=scene.picture(Chart.picture))
        return Shown(preview, f"Your own file, with the sample loaded. {report.headline}")

    def _slide(self, model: int, stop: int) -> None:
        if slider := self._sliders.of(self.form).get(model):
            no_cut_off = self.form.in_use.confidence and stop == 0
            self.form.set_threshold(model, None if no_cut_off else slider.stops[stop])

    def _download(self, what: str) -> Download | None:
        if not (report := self.form.report):
            return None
        if what == "mistakes":
            return Download(
                name=f"{self.stem}-mistakes.csv", type="text/csv", text=report.mistakes_csv()
            )
        self.unfolded.add("page")
        return Download(name=f"{self.stem}-report.html", type="text/html", text=report.to_html())


def _on_binder() -> bool:
    return any(map(os.environ.get, _BINDER_VARIABLES))
