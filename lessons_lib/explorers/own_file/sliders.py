"""The sliders of a file's thresholds. Each only shows the value that the form holds."""

import math

import numpy as np

from lessons_lib.cards import controls
from lessons_lib.explorers.own_file.form import Form
from lessons_lib.report import Cases

_LABELS = {
    "score": "Threshold: flag every score at or above",
    "predicted": "Answer at a confidence of at least",
}


class _Slider(controls.Slider):
    has_value = True

    @property
    def reading(self) -> str:
        """Until there is a report, the box keeps what was typed, and suggests nothing."""
        return super().reading if self.has_value else self.typed


class Sliders:
    def __init__(self) -> None:
        self._cases: Cases | None = None
        self._sliders: dict[int, _Slider] = {}

    def of(self, form: Form) -> dict[int, _Slider]:
        """One for each model with scores or confidences, by the model's place."""
        cases, choices = form.cases, form.choices
        untouched = all(threshold is None for threshold in choices.thresholds)
        if not cases or (form.answers and untouched):
            return {}
        if cases is not self._cases:
            self._cases, self._sliders = cases, {}
            for at, (model, read) in enumerate(zip(choices.models, cases.models, strict=True)):
                if read.values is not None:
                    which = f"Threshold for the {('old', 'new')[at]} model, “{model.column}”"
                    label = which if choices.models[1:] else _LABELS[model.kind]
                    cut = controls.cut(label, np.r_[np.inf, read.scores])
                    self._sliders[at] = _Slider(**vars(cut))
        for at, slider in self._sliders.items():
            chosen = form.thresholds[at]
            value = form.report.models[at].threshold if form.report else chosen
            slider.typed = str(chosen or "")
            slider.has_value = bool(form.report) or isinstance(value, float | int)
            if isinstance(value, float | int):
                slider.value = slider.stops[-1] if value == math.inf else value
            else:
                slider.value = slider.stops[0]
        return self._sliders
