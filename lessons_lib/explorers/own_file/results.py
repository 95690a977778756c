"""The course's explorers on a file's cases, kept in step with each other."""

from collections.abc import Callable
from dataclasses import replace
from decimal import Decimal

import numpy as np
from ipywidgets import FloatSlider

from lessons_lib.explorers.categories import abstain, fold
from lessons_lib.explorers.cost import cost
from lessons_lib.explorers.counts import matrix
from lessons_lib.explorers.explorer import Explorer
from lessons_lib.explorers.threshold import threshold
from lessons_lib.metrics import CategoryMatrix
from lessons_lib.report import Report
from lessons_lib.report.text import quoted
from lessons_lib.stories import Story


class _FileStory(Story):
    def some(self, count: int, kind: str = "") -> str:
        """A file's labels need not be adjectives: 6 “1” cases."""
        return super().some(count, kind and quoted(kind))


class Results:
    """Calls `moved` when a slider changes the `settings` that the report is made with."""

    def __init__(self, start: Report, moved: Callable[[], object]) -> None:
        self._cases, self._moved = start.cases, moved
        self.settings: dict[str, float | None] = {"threshold": start.threshold}
        if prices := start.prices:
            self.settings["miss_cost"] = prices["miss_cost"]
            self.settings["false_alarm_cost"] = prices["false_alarm_cost"]
        self.explorers = _explorers(start)
        for explorer in self.explorers:
            for name in explorer.controls.keys() & {*self.settings, "cutoff"}:
                self._follow(explorer, name)

    def report(self) -> Report:
        return Report(self._cases, **self.settings)

    def _follow(self, explorer: Explorer, name: str) -> None:
        control = explorer.controls[name]

        def moved(_: object) -> None:
            setting, value = name, control.value
            if name == "cutoff":
                setting, value = "threshold", None if value == control.widget.min else value
            if self.settings[setting] == value:
                return
            self.settings[setting] = value
            self._moved()
            for other in self.explorers:
                if other is not explorer and name in other.controls:
                    other.move(**{name: value})

        # A slider rests at its end for a value beyond it, which flags the same cases.
        if self.settings.get(name) is not None:
            _make_room(control.widget, control.value)
        control.widget.observe(moved, "value")


def _explorers(report: Report) -> list[Explorer]:
    cases, counts = report.cases, report.matrix
    if isinstance(counts, CategoryMatrix):
        found = [fold(_weakest_first(counts))]
    elif cases.sweep:
        story = _FileStory(matrix=counts, sweep=cases.sweep, threshold=report.threshold)
        found = [threshold(story)]
        if report.prices and not report.too_few_to_choose:
            found.append(cost(replace(story, **report.prices)))
    else:
        found = [matrix(_FileStory(matrix=counts))]
    return [*found, abstain(cases.confidences)] if cases.confidences else found


def _weakest_first(m: CategoryMatrix) -> CategoryMatrix:
    """The explorer opens on the first category, and the commonest one's figures flatter."""
    places = range(len(m.categories))
    rarer = [at for at in places if m.supports[at] and at != m.supports.argmax()]
    first = min(rarer, key=lambda at: m.fold(m.categories[at]).recall, default=0)
    order = sorted(places, key=lambda at: at != first)
    return CategoryMatrix(
        categories=[m.categories[at] for at in order],
        counts=m.counts[np.ix_(order, order)],
        unanswered=m.unanswered[order],
    )


def _make_room(slider: FloatSlider, value: float) -> None:
    """The browser rounds a slider to its step, which would change a typed 0.533 to 0.53."""
    if not round((value - slider.min) / slider.step, 9).is_integer():
        decimals = max(_decimals(value), _decimals(slider.step))
        slider.step, slider.readout_format = 10.0**-decimals, f".{decimals}f"


def _decimals(value: float) -> int:
    return max(0, -int(Decimal(f"{value:.12g}").as_tuple().exponent))
