"""Cases along the score axis, in one lane per actual class, cut by the threshold."""

import numpy as np
from markupsafe import Markup

from lessons_lib.metrics import Cell, ConfusionMatrix, ThresholdSweep
from lessons_lib.views import marks
from lessons_lib.views.axes import Axis, even_stops, number_axis, score_scale
from lessons_lib.views.chart import Backdrop, Chart
from lessons_lib.views.outcomes import ACCENT, GREY, OUTCOMES
from lessons_lib.views.wording import amount, counted, threshold_text

_MOST_ICONS = 200
_ICON_GAP = 9.5
_TEXT_ROOM = 24
_LANE_SPLIT = 0.62


class ScoreChart:
    """Lays the cases out once; `at` then cuts them at any threshold."""

    def __init__(self, sweep: ThresholdSweep) -> None:
        self._sweep = sweep
        self._backdrop = backdrop = _lanes(sweep)
        split = backdrop.y(_LANE_SPLIT)
        self._lanes = (
            _Lane(sweep, backdrop, "tp", "fn", backdrop.top, split),
            _Lane(sweep, backdrop, "fp", "tn", split, backdrop.bottom),
        )

    def at(self, threshold: float) -> Chart:
        backdrop, matrix = self._backdrop, self._sweep.at(threshold)
        x = backdrop.x(threshold)
        moving = [
            marks.band(backdrop, x, backdrop.right, ACCENT, 0.09),
            marks.upright(backdrop, x),
        ]
        if x > backdrop.left + 55:
            moving.append(marks.label(x - 6, backdrop.top - 6, "← cleared", "end"))
        if x < backdrop.right - 50:
            moving.append(marks.label(x + 6, backdrop.top - 6, "flagged →"))
        for lane in self._lanes:
            moving += lane.cut(x, matrix)
        return Chart(
            backdrop,
            moving,
            f"Cases along the score axis, cut at {threshold_text(threshold)}: "
            f"{matrix.tp} found, {matrix.fn} missed, {counted(matrix.fp, 'false alarm')} "
            f"and {matrix.tn} rightly cleared.",
        )


def _lanes(sweep: ThresholdSweep) -> Backdrop:
    middles = {(1 + _LANE_SPLIT) / 2: sweep.positive, _LANE_SPLIT / 2: sweep.negative}
    names = {middle: f"Actually\n{_shortened(name)}" for middle, name in middles.items()}
    scores = number_axis("Score", *score_scale(sweep.thresholds)[:2])
    axes = Backdrop(scores, Axis("", 0, 1, names, grid=False), 500, 215, left=84, top=20)
    split = axes.y(_LANE_SPLIT)
    return axes.plus(marks.line([(axes.left, split), (axes.right, split)], GREY, 0.8))


class _Lane:
    """The cases of one actual class: an icon each, or a histogram when there are many."""

    def __init__(
        self,
        sweep: ThresholdSweep,
        backdrop: Backdrop,
        flagged: Cell,
        cleared: Cell,
        top: float,
        floor: float,
    ) -> None:
        self._sweep, self._backdrop = sweep, backdrop
        self._flagged, self._cleared = flagged, cleared
        self._top, self._floor = top, floor
        self._room = floor - top - _TEXT_ROOM
        running = getattr(sweep, flagged)
        self._few = sweep.positives + sweep.negatives <= _MOST_ICONS
        if self._few:
            self._points = self._stacked(np.repeat(sweep.thresholds[1:], np.diff(running)).tolist())
        else:
            self._points = self._outline()

    def cut(self, x: float, matrix: ConfusionMatrix) -> list[Markup]:
        backdrop = self._backdrop
        flagged, cleared = getattr(matrix, self._flagged), getattr(matrix, self._cleared)
        if self._few:
            shapes = [
                marks.cases(self._points[:flagged], self._flagged),
                marks.cases(self._points[flagged:], self._cleared),
            ]
        else:
            shapes = [
                self._filled([(max(px, x), py) for px, py in self._points], self._flagged, 0.9),
                self._filled([(min(px, x), py) for px, py in self._points], self._cleared, 0.45),
            ]
        y = self._top + 15
        return [
            *shapes,
            marks.label(backdrop.left + 2, y, _tally(cleared, self._cleared), cell=self._cleared),
            marks.label(
                backdrop.right - 4, y, _tally(flagged, self._flagged), "end", self._flagged
            ),
        ]

    def _stacked(self, falling_scores: list[float]) -> list[marks.Point]:
        """Each case sits at its score, on the lowest shelf that has room."""
        shelves: list[float] = []
        places = []
        for x in map(self._backdrop.x, falling_scores):
            shelf = next((i for i, last in enumerate(shelves) if last - x >= 7.5), len(shelves))
            shelves[shelf : shelf + 1] = [x]
            places.append((x, shelf))
        gap = min(_ICON_GAP, self._room / max(len(shelves), 1))
        return [(x, round(self._floor - 7 - shelf * gap, 1)) for x, shelf in places]

    def _outline(self) -> list[marks.Point]:
        """A histogram scaled to its own lane, or a rare class would be invisible."""
        stops = even_stops(*score_scale(self._sweep.thresholds))
        edges = [*stops[:-1:2], stops[-1]]
        above = [getattr(self._sweep.at(edge), self._flagged) for edge in edges[:-1]]
        counts = -np.diff([*above, 0])
        heights = self._floor - self._room * counts / max(counts.max(), 1)
        return [
            (self._backdrop.x(edge), round(float(y), 1))
            for i, y in enumerate(heights)
            for edge in edges[i : i + 2]
        ]

    def _filled(self, outline: list[marks.Point], cell: Cell, opacity: float) -> Markup:
        closed = [(outline[0][0], self._floor), *outline, (outline[-1][0], self._floor)]
        return marks.area(closed, OUTCOMES[cell].colour, opacity)


def _tally(count: int, cell: Cell) -> str:
    name = OUTCOMES[cell].name
    return counted(count, name) if cell == "fp" else f"{amount(count)} {name}"


def _shortened(name: str) -> str:
    return name if len(name) <= 12 else name[:11] + "…"
