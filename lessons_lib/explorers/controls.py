"""Labelled controls."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from ipywidgets import DOMWidget, FloatSlider, HBox, IntSlider, RadioButtons, VBox

from lessons_lib.metrics import Cell, ThresholdSweep
from lessons_lib.views.axes import score_scale, starting_threshold, tidied
from lessons_lib.views.card import html, styled
from lessons_lib.views.templating import render


@dataclass(frozen=True)
class Control:
    label: str
    widget: DOMWidget
    cell: Cell | None = None
    own_row: bool = False

    @property
    def value(self) -> Any:
        value = self.widget.value
        return tidied(value) if isinstance(value, float) else value

    def box(self) -> DOMWidget:
        label = html(render("label.html", label=self.label, cell=self.cell), "ba-label")
        if self.own_row:
            return styled(HBox([label, self.widget]), "ba-control", "ba-row")
        return styled(VBox([label, self.widget]), "ba-control")


def whole_number(
    label: str, value: int, *, most: int, least: int = 0, step: int = 1, cell: Cell | None = None
) -> Control:
    slider = IntSlider(value, min=least, max=most, step=step, readout_format=",d")
    return Control(label, slider, cell)


def number(label: str, value: float, *, most: float, step: float, least: float = 0) -> Control:
    decimals = len(f"{step:.12f}".rstrip("0").partition(".")[2])
    slider = FloatSlider(value, min=least, max=most, step=step, readout_format=f".{decimals}f")
    return Control(label, slider)


def threshold(
    sweep: ThresholdSweep, value: float | None = None, label: str = "Threshold"
) -> Control:
    """Covers every score."""
    least, most, step = score_scale(sweep.thresholds)
    start = starting_threshold(sweep) if value is None else value
    return number(label, start, least=least, most=most, step=step)


def choice(label: str, options: Mapping[str, Any], value: Any, *, own_row: bool = False) -> Control:
    return Control(label, RadioButtons(options=list(options.items()), value=value), None, own_row)
