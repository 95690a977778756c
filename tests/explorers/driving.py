"""Put an explorer through its paces."""

import itertools
import re

from lessons_lib.cards.controls import Options


def positions(control):
    """What its input can send."""
    return range(len(control.options if isinstance(control, Options) else control.stops))


def send(explorer, name, position):
    is_slider = not isinstance(explorer.controls[name], Options)
    explorer.act(f"{name}:stop" if is_slider else name, str(position))


def assert_sound(explorer):
    assert explorer.scene.sentence.endswith((".", "?"))
    assert not re.search(r"\b(nan|inf|None)\b", str(explorer.html())), explorer.values


def drive_to_the_ends(explorer):
    """Every combination of the least and the most that can be typed, and of the options."""
    start = explorer.picture
    ends = [
        c.options.values() if isinstance(c, Options) else c.limits
        for c in explorer.controls.values()
    ]
    for corner in itertools.product(*ends):
        explorer.move(**dict(zip(explorer.controls, corner, strict=True)))
        assert_sound(explorer)
    explorer.reset()
    assert explorer.picture == start
