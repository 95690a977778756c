"""Save a lesson so that it still reads well after its kernel has gone."""

from typing import Any

from lessons_lib.host import WIDGET_VIEW

WIDGET_STATE = "application/vnd.jupyter.widget-state+json"
# The tag of a cell whose output means nothing without a kernel, such as an `interact`.
LIVE_ONLY = "nbval-ignore-output"


def drop_live_views(notebook: dict[str, Any]) -> None:
    """Leave the still form of each card.

    A saved card only points into a running kernel, and next day shows an error or dead controls
    in place of its text. Other people's widgets, and their saved state, stay as they are.
    """
    models = notebook.get("metadata", {}).get("widgets", {}).get(WIDGET_STATE, {}).get("state", {})
    for cell in notebook.get("cells", []):
        if LIVE_ONLY in cell.get("metadata", {}).get("tags", ()) and "outputs" in cell:
            cell["outputs"] = []
        for output in cell.get("outputs", []):
            data = output.get("data", {})
            if 'class="ba-still' in "".join(data.get("text/html", "")):
                models.pop(data.pop(WIDGET_VIEW, {}).get("model_id"), None)


def before_saving(model: dict[str, Any], **_: Any) -> None:
    """Jupyter's pre-save hook."""
    if model.get("type") == "notebook" and model.get("content"):
        drop_live_views(model["content"])
