"""Save a lesson so that it still reads well after its kernel has gone."""

from typing import Any

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


def drop_live_views(notebook: dict[str, Any]) -> None:
    """Leave the still form of each explorer and question.

    A saved widget only points into a running kernel, and next day shows an error in place
    of its text. Other people's widgets, and any whose state was saved too, stay as they are.
    """
    if "widgets" in notebook.get("metadata", {}):
        return
    for cell in notebook.get("cells", []):
        for output in cell.get("outputs", []):
            data = output.get("data", {})
            if 'class="ba-still' in "".join(data.get("text/html", "")):
                data.pop(WIDGET_VIEW, None)


def before_saving(model: dict[str, Any], **_: Any) -> None:
    """Jupyter's pre-save hook."""
    if model.get("type") == "notebook" and model.get("content"):
        drop_live_views(model["content"])
