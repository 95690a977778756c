"""The first step: an upload, a path or the sample becomes a table."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

from ipywidgets import Button, FileUpload, HBox, Text

from lessons_lib.explorers.own_file.parts import Field, Status, button, picker, step
from lessons_lib.report import Table, read_table
from lessons_lib.report.table import Progress
from lessons_lib.report.text import quoted
from lessons_lib.stories.real import BREACHES_FILE
from lessons_lib.views.card import html, styled
from lessons_lib.views.templating import render

# An upload travels as one message, and Jupyter drops the connection on one over 10 MiB.
MOST_UPLOAD_BYTES = 10_000_000
_BINDER_VARIABLES = ("BINDER_LAUNCH_HOST", "BINDER_SERVICE_HOST", "BINDER_REPO_URL")


class Source:
    """Calls `changed` with None as soon as a table is out of date, and then with the new one."""

    def __init__(self, changed: Callable[[Table | None], object], progress: Progress) -> None:
        self._changed, self._progress = changed, progress
        self._file: Path | bytes = b""
        self._name = ""
        self._offering = False
        self.status = Status()
        self.rows = html("")
        # It adds a count of files to its name, so a plain button stands in for it.
        self.upload = styled(FileUpload(), "ba-unseen")
        self.upload.observe(self._uploaded, "value")
        # The browser writes here the name of a file that it held back.
        self.too_large = styled(Text(), "ba-unseen", "ba-too-large")
        self.too_large.observe(self._held_back, "value")
        self.path = Field("Or type the path of a file", Text(placeholder="exports/tickets.csv"))
        # Enter or a click can overtake the last letters typed, so the browser sends the path here.
        self.sent_path = styled(Text(), "ba-unseen", "ba-sent-path")
        self.sent_path.observe(self._path_sent, "value")
        self.sheet = picker("Sheet")
        self.sheet.widget.observe(self._sheet_chosen, "value")
        on_binder = any(map(os.environ.get, _BINDER_VARIABLES))
        ways = [
            styled(Button(description="Upload a file", button_style="primary"), "ba-upload"),
            styled(HBox([self.path.box, Button(description="Open")]), "ba-path"),
            button("Use the sample", self.open_sample),
        ]
        self.box = step(
            "Choose a file",
            html(render("own_file_privacy.html", on_binder=on_binder, most=MOST_UPLOAD_BYTES)),
            styled(HBox(ways), "ba-ways"),
            self.upload,
            self.too_large,
            self.sent_path,
            self.sheet.box,
            self.status.widget,
            self.rows,
        )

    @property
    def is_sample(self) -> bool:
        return self._file is BREACHES_FILE

    def open_sample(self) -> None:
        self._open(BREACHES_FILE, BREACHES_FILE.name)

    def open_path(self, path: str) -> None:
        # "Copy as path" on Windows adds quotation marks.
        if typed := path.strip().strip("\"'"):
            self._open(Path(typed), Path(typed).name)
        else:
            self._forget()
            self.status.say("Type the path of a file, and then press Open.", refused=True)

    def _path_sent(self, change: Any) -> None:
        if change.new:
            self.sent_path.value = ""
            self.open_path(change.new)

    def _uploaded(self, change: Any) -> None:
        if change.new:
            (file,) = change.new
            # Emptied, since JupyterLab can be set to save every widget's state in the notebook.
            self.upload.value = ()
            self._open(bytes(file["content"]), file["name"])

    def _held_back(self, change: Any) -> None:
        if change.new:
            self.too_large.value = ""
            self._forget()
            self.status.say(
                f"{quoted(change.new)} is larger than the {MOST_UPLOAD_BYTES / 1e6:g} MB that an "
                "upload can carry. Type its path instead, and press Open. If Jupyter runs on "
                "another computer, first drag the file into JupyterLab's list of files, which "
                "saves a copy there.",
                refused=True,
            )

    def _sheet_chosen(self, change: Any) -> None:
        if not self._offering:
            self._read(change.new)

    def _forget(self) -> None:
        self._file, self.rows.value = b"", ""
        self.sheet.show(False)
        self._changed(None)

    def _open(self, file: Path | bytes, name: str) -> None:
        self._forget()
        self._file, self._name = file, name
        self._read(None)

    def _read(self, sheet: str | None) -> None:
        self.rows.value = ""
        self._changed(None)
        self.status.progress()
        with self.status.refusals():
            table = read_table(self._file, name=self._name, sheet=sheet, progress=self._progress)
            if sheet is None and len(table.sheets) > 1:
                self._offering = True
                self.sheet.offer(table.sheets, table.sheet)
                self._offering = False
                self.sheet.show(True)
            self.status.say(
                "The sample is loaded: real reports of breached health data. Its first rows:"
                if self.is_sample
                else f"The first rows of {quoted(table.name)}:"
            )
            self.rows.value = render("own_file_rows.html", table=table)
            self._changed(table)
