"""The mechanism behind every explorer: controls in, one sentence and some pictures out."""

import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from operator import or_
from types import SimpleNamespace
from typing import Any

from ipywidgets import Box, Button, HBox
from markupsafe import Markup

from lessons_lib.explorers.controls import Control
from lessons_lib.views.card import Card, html, styled
from lessons_lib.views.challenge import Challenge
from lessons_lib.views.chart import Backdrop, Chart
from lessons_lib.views.templating import Shown, render

# A challenge keeps its tick if the learner stops on it this long, and not if they drag past.
_DWELL_SECONDS = 1


@dataclass(frozen=True)
class Scene:
    """What an explorer shows. Challenges can test its `facts` and its controls' values."""

    sentence: str
    panels: Sequence[Markup | Chart]
    facts: Mapping[str, Any] = field(default_factory=dict)


class Explorer(Card):
    """Calls `draw` with each control's value, by name, whenever one of them moves.

    All pictures travel in one message, so they change in the same frame. The browser holds
    back a drag's next value until this one is drawn, so no backlog can build up.
    """

    def __init__(
        self,
        title: str,
        controls: Mapping[str, Control],
        draw: Callable[..., Scene],
        challenges: Sequence[Challenge] = (),
        *,
        in_pairs: bool = False,
    ) -> None:
        self.title, self.controls, self.challenges = title, controls, challenges
        self._draw = draw
        self._start = self.values
        self._paused = False
        self.met = [False] * len(challenges)
        self._kept, self._drawn_at = self.met, time.monotonic()
        self._tasks, self.findings = html(""), html("")
        self._on_page: dict[str, Backdrop] = {}
        self._charted: dict[str, Backdrop] = {}
        self._backdrops = html("", "ba-hidden")
        self._sentence = html("", "ba-sentence", "ba-live")
        self.picture = html("", "ba-picture")
        panel = Box([control.box() for control in controls.values()])
        reset = Button(description="Reset")
        reset.on_click(lambda _: self.reset())
        super().__init__(
            [
                self._backdrops,
                styled(HBox([html(title, "ba-title"), reset]), "ba-head"),
                self._tasks,
                styled(panel, "ba-controls", "ba-pairs" if in_pairs else "ba-spread"),
                self._sentence,
                self.picture,
                self.findings,
            ]
        )
        styled(self, "ba-explorer")
        for control in controls.values():
            control.widget.observe(lambda _: self._redraw(), "value")
        self._redraw()

    @property
    def values(self) -> dict[str, Any]:
        return {name: control.value for name, control in self.controls.items()}

    def move(self, **values: Any) -> None:
        """Set several controls, and redraw once."""
        if unknown := values.keys() - self.controls.keys():
            raise ValueError(
                f"There is no control named {min(unknown)}. There are: {', '.join(self.controls)}."
            )
        self._paused = True
        try:
            for name, value in values.items():
                self.controls[name].widget.value = value
        finally:
            self._paused = False
            self._redraw()

    def reset(self) -> None:
        self.move(**self._start)

    def still(self) -> Shown:
        charts = (panel.description for panel in self.scene.panels if isinstance(panel, Chart))
        return Shown(
            render("preview.html", title=self.title, challenges=self.challenges),
            " ".join([f"{self.title}.", self.scene.sentence, *charts]),
        )

    def _redraw(self) -> None:
        if self._paused:
            return
        self.scene = scene = self._draw(**self.values)
        self._send_backdrops([panel for panel in scene.panels if isinstance(panel, Chart)])
        self.picture.value = render(
            "panels.html",
            panels=[panel.layer() if isinstance(panel, Chart) else panel for panel in scene.panels],
        )
        self._mark_challenges(SimpleNamespace(**{**self.values, **scene.facts}))
        self._sentence.value = render("sentence.html", sentence=scene.sentence, met=self.met)

    def _mark_challenges(self, state: SimpleNamespace) -> None:
        now = time.monotonic()
        if now - self._drawn_at >= _DWELL_SECONDS:
            self._kept = list(map(or_, self._kept, self.met))
        self._drawn_at = now
        self.met = [bool(challenge.is_met(state)) for challenge in self.challenges]
        marked = list(zip(self.challenges, map(or_, self._kept, self.met), strict=True))
        self._tasks.value = render("challenges.html", challenges=marked)
        self.findings.value = render("findings.html", challenges=marked)

    def _send_backdrops(self, charts: Sequence[Chart]) -> None:
        needed = {chart.backdrop.key: chart.backdrop for chart in charts}
        if not needed.keys() <= self._on_page.keys():
            # The outgoing picture keeps its backdrops, or it would blink before it is replaced.
            self._on_page = self._charted | needed
            self._backdrops.value = render("backdrops.html", backdrops=self._on_page.values())
        self._charted = needed
