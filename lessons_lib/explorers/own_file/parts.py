"""Small widgets that the steps share."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager

from ipywidgets import Button, DOMWidget, Dropdown, VBox

from lessons_lib.explorers.controls import Control
from lessons_lib.report import ReportError
from lessons_lib.views.card import html, styled
from lessons_lib.views.templating import render


class Status:
    """Where a step says how it went. Screen readers announce each change."""

    def __init__(self) -> None:
        self.widget = html("", "ba-live", "ba-status")
        self.text = ""

    def say(self, text: str = "", *, cautions: Sequence[str] = (), refused: bool = False) -> None:
        self._show(text, cautions=cautions, refused=refused)

    def progress(self, share: float | None = None) -> None:
        self._show("Reading the file…", busy=True, share=share)

    @contextmanager
    def refusals(self) -> Iterator[None]:
        """An error in a widget's callback would otherwise go to a log that nobody has open."""
        try:
            yield
        except ReportError as error:
            self.say(str(error), refused=True)
        except Exception as error:
            self.say(f"The course failed on this file: {error!r}", refused=True)
            raise

    def _show(self, text: str, **details: object) -> None:
        self.text = text
        self.widget.value = render("own_file_status.html", text=text, **details)


class Field:
    """A labelled control that can be put out of sight."""

    def __init__(self, label: str, widget: DOMWidget, hint: str = "", own_row: bool = False):
        self.widget = widget
        self.box = Control(label, widget, own_row=own_row).box()
        if hint:
            self.box.children += (html(hint, "ba-hint"),)

    @property
    def shown(self) -> bool:
        return bool(self.box.layout.display != "none")

    @property
    def value(self) -> str | None:
        """None while it is empty or out of sight."""
        return (self.widget.value or "").strip() or None if self.shown else None

    def show(self, shown: bool) -> None:
        show(self.box, shown)

    def offer(self, names: Iterable[str], chosen: str | None, blank: str | None = None) -> None:
        """Fill a drop-down list. `blank` names the option of choosing nothing."""
        options = [(name, name) for name in dict.fromkeys(names)]
        self.widget.options = [(blank, "")] * bool(blank) + options
        self.widget.value = chosen or ""


def picker(label: str, hint: str = "") -> Field:
    return Field(label, Dropdown(), hint)


def button(label: str, action: Callable[[], object], style: str = "") -> Button:
    made = Button(description=label, button_style=style)
    made.on_click(lambda _: action())
    return made


def step(title: str, *children: DOMWidget) -> VBox:
    return styled(VBox([html(title, "ba-title"), *children]), "ba-card", "ba-stage")


def show(widget: DOMWidget, shown: bool) -> None:
    widget.layout.display = None if shown else "none"


def close(widget: DOMWidget) -> None:
    """ipywidgets keeps every widget alive until it is closed, and closes none of its parts."""
    for child in getattr(widget, "children", ()):
        close(child)
    for part in (widget, widget.layout, getattr(widget, "style", None)):
        if part is not None:
            part.close()
