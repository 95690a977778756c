"""Put an explorer through its paces."""

import itertools
import re

from ipywidgets import RadioButtons


def ends(control):
    widget = control.widget
    if isinstance(widget, RadioButtons):
        return [value for _, value in widget.options]
    return [widget.min, widget.max]


def stops(control):
    widget = control.widget
    if isinstance(widget, RadioButtons):
        return ends(control)
    steps = round((widget.max - widget.min) / widget.step)
    return [widget.min + i * widget.step for i in range(steps + 1)]


def assert_sound(explorer):
    page = explorer.scene.sentence + explorer.picture.value
    assert explorer.scene.sentence.endswith((".", "?"))
    assert not re.search(r"\b(nan|inf|None)\b", page), explorer.values


def drive_to_the_ends(explorer):
    """Every combination of ends. A widget set from Python raises its callback's errors."""
    start = explorer.picture.value
    for corner in itertools.product(*map(ends, explorer.controls.values())):
        for control, value in zip(explorer.controls.values(), corner, strict=True):
            control.widget.value = value
        assert_sound(explorer)
    explorer.reset()
    assert explorer.picture.value == start
