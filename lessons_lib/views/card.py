"""The frame that every explorer and question sits in."""

from collections.abc import Sequence
from typing import Any

from ipywidgets import HTML, DOMWidget, VBox
from markupsafe import escape

from lessons_lib.views.templating import Shown, render


def styled(widget: DOMWidget, *classes: str) -> DOMWidget:
    for name in classes:
        widget.add_class(name)
    return widget


def html(content: str, *classes: str) -> HTML:
    """Text is escaped; Markup is shown as it is."""
    return styled(HTML(str(escape(content))), *classes)


class Card(VBox):  # type: ignore[misc]
    """Widgets that also have a still form, for a lesson that is read and not run."""

    def __init__(self, children: Sequence[DOMWidget]) -> None:
        super().__init__([html(render("widget_assets.html"), "ba-hidden"), *children])
        styled(self, "ba-card", "mathjax_ignore")

    def still(self) -> Shown:
        raise NotImplementedError

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        still = self.still()
        return {
            **super()._repr_mimebundle_(**options),
            "text/html": str(still.html),
            "text/plain": still.text,
        }
