"""Carry a card's messages through anywidget, and keep progress beside the notebook."""

from pathlib import Path
from typing import Any

from anywidget import AnyWidget
from traitlets import Unicode

from lessons_lib.cards import progress
from lessons_lib.cards.card import Card
from lessons_lib.host import WIDGET_VIEW

_HERE = Path(__file__).parent
# Jupyter starts a kernel in its notebook's folder.
_FOLDER = progress.Folder(Path.cwd())


class CardWidget(AnyWidget):
    # As text, since anywidget would start a thread to watch a path.
    _esm = (_HERE / "card.js").read_text("utf-8")
    _css = (_HERE / "card.css").read_text("utf-8")
    # Later states travel as messages, which "Save Widget State" cannot put in the notebook.
    first_html = Unicode().tag(sync=True)

    def __init__(self, card: Card) -> None:
        super().__init__(first_html=str(card.html()))
        self._card = card
        self._pieces: list[bytes] = []
        card.on_change = lambda: self.send({"html": str(card.html())})
        self.on_msg(self._answer)

    def view(self) -> dict[str, Any]:
        return {WIDGET_VIEW: {"version_major": 2, "version_minor": 1, "model_id": self.model_id}}

    def _answer(self, _: object, message: dict[str, Any], buffers: list[bytes]) -> None:
        """A file comes in pieces, ahead of the message that names it."""
        if "piece" in message:
            self._pieces[message["piece"] :] = buffers
            self.send({"id": message["id"]})
            return
        content = b"".join(self._pieces[: message["pieces"]])
        self._pieces = []
        progress.use(_FOLDER)
        self.send({"id": message["id"], **self._card.receive(message, content)})
